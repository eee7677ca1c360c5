sandpit.on_tick(function(world)
  for _, walker in ipairs(world.agents()) do walker:go_to(walker:get("goal")) end
end)
