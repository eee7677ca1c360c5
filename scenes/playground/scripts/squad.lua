-- The trees do all the fighting. This only says who has won.

local SQUAD, CHARGERS = 0, 5

sandpit.on_tick(function(world)
  if #world.agents(CHARGERS) == 0 and #world.agents(SQUAD) > 0 then
    world.memory.won = true
    world.finish("The squad wins")
  elseif #world.agents(SQUAD) == 0 then
    world.finish("The chargers win")
  end
end)

sandpit.metric{name = "won", help = "Whether the squad has.", yes_or_no = true,
               value = function(world) return world.memory.won end}
sandpit.metric{name = "soldiers", help = "Those of the squad who are left.",
               value = function(world) return #world.agents(SQUAD) end}
