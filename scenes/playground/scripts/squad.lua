-- The trees do all the fighting. This says who has won, and what players and learners may do.

local SQUAD, CHARGERS = 0, 5

sandpit.game{seconds = 90, sides = {{team = SQUAD, score = "soldiers"}, {team = CHARGERS, score = "chargers"}}}
-- The trees fire six shots and then reload, and so also need about 8 seconds for the 17 that kill.
sandpit.limits{attack_damage = 6, attack_reach = 11, attack_every = 0.5}

local function health_of(world, team)
  local sum = 0
  for _, agent in ipairs(world.agents(team)) do sum = sum + agent.health end
  return sum
end

sandpit.task{
  help = "1 for each 100 of health that its enemies lose, and -1 for each 100 that its team does.",
  score = function(agent, world)
    local lead = (health_of(world, SQUAD) - health_of(world, CHARGERS)) / 100
    return agent.team == SQUAD and lead or -lead
  end,
}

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
sandpit.metric{name = "chargers", help = "Those of the chargers who are left.",
               value = function(world) return #world.agents(CHARGERS) end}
