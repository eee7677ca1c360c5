sandpit.on_tick(function(world)
  for _, boid in ipairs(world.agents()) do
    local fx, fy = boid.facing.x, boid.facing.y
    local ax, ay, near = 0, 0, boid:neighbours(8)
    for _, other in ipairs(near) do
      local dx, dy = other.x - boid.x, other.y - boid.y
      local pull = 1 / #near - 2 / (dx * dx + dy * dy + 0.01) ^ 1.5
      ax = ax + pull * dx
      ay = ay + pull * dy
    end
    if world.is_wall(boid.x + 4 * fx, boid.y + 4 * fy) then ax, ay = ax - 8 * fy, ay + 8 * fx end
    local vx, vy = fx * boid.speed + ax * world.dt, fy * boid.speed + ay * world.dt
    boid:steer(vx, vy)
    boid:face(boid.x + vx, boid.y + vy)
  end
end)
