sandpit.on_tick(function(world)
  for _, walker in ipairs(world.agents()) do walker:steer((walker:get("goal") - walker.position) * 3) end
end)
