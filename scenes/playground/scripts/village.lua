-- The tree makes every choice. This only shows and counts them.

sandpit.on_tick(function(world)
  local memory = world.memory
  for _, villager in ipairs(world.agents()) do
    if villager.tree == "Villager" then
      local doing = villager:get("doing")
      if doing ~= villager.memory.doing then
        villager.memory.doing = doing
        villager:say(doing, 3)
        memory.changes = (memory.changes or 0) + 1
      end
      memory.minutes = (memory.minutes or 0) + world.dt / 60
      memory.hungriest = math.max(memory.hungriest or 0, villager:get("hunger"))
    end
  end
end)

sandpit.metric{name = "changes", help = "How often a villager turns to something else.", unit = "a minute", optional = true,
               value = function(world) return world.memory.minutes and world.memory.changes / world.memory.minutes end}
sandpit.metric{name = "hungriest", help = "The most hunger that anyone has had. At 1 they starve.",
               value = function(world) return world.memory.hungriest or 0 end}
