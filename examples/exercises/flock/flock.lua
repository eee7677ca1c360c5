-- Make the birds fly as one flock: the same way, close together, and without touching or stopping.
-- These fly straight on, and turn only at walls. Try boid:neighbours(range), and their x, y, vx and vy.
sandpit.on_tick(function(world)
  for _, boid in ipairs(world.agents()) do
    local fx, fy = boid.facing.x, boid.facing.y
    local ax, ay = 0, 0 -- The acceleration, in cells a second squared.

    if world.is_wall(boid.x + 4 * fx, boid.y + 4 * fy) then ax, ay = ax - 8 * fy, ay + 8 * fx end
    local vx, vy = fx * boid.speed + ax * world.dt, fy * boid.speed + ay * world.dt
    boid:steer(vx, vy)
    boid:face(boid.x + vx, boid.y + vy)
  end
end)
