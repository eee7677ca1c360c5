-- The quick ones raid, each by a way that it draws. The others wait by their flag, and chase whoever comes near.
local SIDES = {[0] = "blue", [1] = "orange"} -- By team.
local WAYS = {"north", "middle", "south"}

local function raid(agent, flag, base)
  local memory = agent.memory
  if agent:carries(flag) then return agent:go_to(base) end
  if agent:distance(base) < 6 then memory.way = memory.way or WAYS[math.random(#WAYS)] end
  if memory.way and agent:distance(memory.way) < 2 then memory.way = nil end
  agent:go_to(memory.way or flag)
  agent:pick_up(flag)
end

local function defend(agent, world, half, post)
  for _, enemy in ipairs(agent:seen()) do
    if world.in_zone(enemy, half) then
      agent:chase(enemy)
      return agent:tag(enemy)
    end
  end
  if agent:go_to(post) == "success" then agent:face("middle") end
end

sandpit.on_tick(function(world)
  local own, other = SIDES[world.team], SIDES[1 - world.team]
  for _, agent in ipairs(world.agents()) do
    if agent.speed > 4 then
      raid(agent, other .. " flag", own .. " base")
    else
      local flag = world.item(own .. " flag").home
      defend(agent, world, own .. " half", vector(flag) + (agent.home - flag):limited(2))
    end
  end
end)
