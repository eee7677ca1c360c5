-- A flock. Open this file in the editor, and play.
sandpit.param{name = "cohesion", default = 0.6, min = 0, max = 5, help = "The pull toward neighbours."}
sandpit.param{name = "alignment", default = 2, min = 0, max = 5, help = "The urge to fly as they do."}
sandpit.param{name = "separation", default = 3, min = 0, max = 20, help = "The push away from close ones."}

sandpit.on_start(function(world)
  for _ = 1, 60 do
    world.spawn{at = world.random_floor(), radius = 0.2, speed = 4, facing = math.random(360)}
  end
end)

sandpit.on_tick(function(world)
  local p = world.params
  for _, boid in ipairs(world.agents()) do
    local ax, ay, near = 0, 0, boid:neighbours(2.5)
    for _, other in ipairs(near) do
      local dx, dy = other.x - boid.x, other.y - boid.y
      local pull = p.cohesion - p.separation / (dx * dx + dy * dy + 0.01)
      ax = ax + (pull * dx + p.alignment * (other.vx - boid.vx)) / #near
      ay = ay + (pull * dy + p.alignment * (other.vy - boid.vy)) / #near
    end
    local fx, fy = boid.facing.x, boid.facing.y
    if world.is_wall(boid.x + 3 * fx, boid.y + 3 * fy) then ax, ay = ax - 12 * fy, ay + 12 * fx end
    local vx, vy = fx * boid.speed + ax * world.dt, fy * boid.speed + ay * world.dt
    boid:steer(vx, vy)
    boid:face(boid.x + vx, boid.y + vy)
  end
end)
