sandpit.on_tick(function(world)
  for _, walker in ipairs(world.agents()) do
    local to_goal = walker:get("goal") - walker.position
    local wanted = (to_goal * 3):limited(walker.speed)
    for _, other in ipairs(to_goal:length() > 0.3 and walker:neighbours(3) or {}) do
      local away = walker.position - other.position
      local push = away:unit() * (3 - away:length()) ^ 2
      wanted = wanted + push + push:rotated(-math.pi / 2) * 0.6
    end
    walker:move(wanted)
  end
end)
