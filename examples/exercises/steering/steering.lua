-- Bring each walker to its goal within 14 seconds, and stop it there. No walker may touch another.
-- These run straight at their goals. Try slowing down on arrival, and swerving from walker:neighbours(range).
sandpit.on_tick(function(world)
  for _, walker in ipairs(world.agents()) do
    local to_goal = walker:get("goal") - walker.position
    walker:move(to_goal:unit() * walker.speed)
  end
end)
