-- They all shoot at the weakest enemy that any of them sees, and keep their distance from it.
local DAMAGE, REACH, RANGE = 6, 11, 9
local MIDDLE = vector(20.5, 11.5)

local function weakest_seen(team)
  local weakest
  for _, agent in ipairs(team) do
    for _, enemy in ipairs(agent:seen()) do
      if not weakest or enemy.health < weakest.health then weakest = enemy end
    end
  end
  return weakest
end

local function shoot(agent, target) return target and agent:attack(target, DAMAGE, REACH) end

sandpit.on_tick(function(world)
  local team, memory = world.agents(), world.memory
  local target = weakest_seen(team)
  memory.rally = target and target.position or memory.rally or MIDDLE
  for _, agent in ipairs(team) do
    local is_firing = shoot(agent, target) or shoot(agent, agent:seen()[1])
    if is_firing and agent:distance(target) < RANGE then
      agent:stop()
    elseif agent:go_to(memory.rally) ~= "running" then
      memory.rally = world.random_floor()
    end
  end
end)
