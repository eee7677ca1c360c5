-- Sheep eat grass, and wolves eat sheep. Each breeds when it is well fed, and starves when it is not.

sandpit.param{name = "regrowth", default = 14, min = 1, max = 120, unit = "s",
              help = "How long grass takes to grow back."}
sandpit.param{name = "sheep_hunger", default = 0.05, min = 0, max = 1,
              help = "The energy that a sheep uses in a second. It is born with 1, and breeds at 2."}
sandpit.param{name = "wolf_hunger", default = 0.1, min = 0, max = 1,
              help = "The same for a wolf."}
sandpit.param{name = "grass_energy", default = 0.1, min = 0, max = 1,
              help = "What a sheep gains from a cell of full-grown grass."}
sandpit.param{name = "sheep_energy", default = 0.5, min = 0, max = 2,
              help = "What a wolf gains from a sheep."}

local SHEEP = {team = 0, tree = "Sheep", radius = 0.25, speed = 1.8, hunger = "sheep_hunger"}
local WOLF = {team = 5, tree = "Wolf", radius = 0.35, speed = 2.6, hunger = "wolf_hunger"}
local THINK_TICKS = 15
local THINK_SECONDS = THINK_TICKS / 60
local MOST_ANIMALS = 1000
local FEWEST = 3     -- Below that, another wanders in now and then.
local SCENT = 3.5    -- Cells from which a wolf finds a sheep.
local MEAL = 2.5     -- Seconds for which a wolf eats.

local function add(world, kind, place)
  return world.spawn{at = place, team = kind.team, tree = kind.tree, radius = kind.radius, speed = kind.speed,
                     sight = 0, hearing = 0}
end

-- Settles an animal's energy. Returns whether it lives.
local function live(agent, world, kind, food)
  local body = agent.memory
  body.energy = (body.energy or 0.5 + math.random()) + food - world.params[kind.hunger] * THINK_SECONDS
  if body.energy >= 2 and #world.agents() < MOST_ANIMALS then
    body.energy = 1
    add(world, kind, agent.position).memory.energy = 1
  end
  if body.energy <= 0 then agent:remove() end
  return body.energy > 0
end

-- Walks on, turning toward whichever of three ways ahead `liking` prefers.
local function roam(agent, world, pace, liking)
  local heading, best, most = math.atan(agent.facing.y, agent.facing.x), nil, nil
  for turn = -1, 1 do
    local angle = heading + turn * 0.5
    local x, y = agent.x + 1.5 * math.cos(angle), agent.y + 1.5 * math.sin(angle)
    local worth = liking(x, y) + 0.3 * math.random() + (turn == 0 and 0.1 or 0)
    if world.can_see(agent, x, y) and (not most or worth > most) then best, most = angle, worth end
  end
  best = best or heading + 1.2
  agent:steer(pace * agent.speed * math.cos(best), pace * agent.speed * math.sin(best))
end

sandpit.leaf{name = "Graze", help = "Eats the grass underfoot, and walks to where there is more.", tick = function(agent, world)
  if (world.tick + agent.id) % THINK_TICKS ~= 0 then return "running" end
  local grass = world.layer("grass", agent)
  local bite = grass > 0.5 and grass or 0
  world.set_layer("grass", agent, grass - bite)
  if not live(agent, world, SHEEP, bite * world.params.grass_energy) then return "running" end
  local wolf = agent:neighbours(2, WOLF.team)[1]
  agent.state = wolf and "fleeing" or "grazing"
  roam(agent, world, wolf and 1 or 0.7, function(x, y)
    return wolf and wolf:distance(x, y) or world.layer("grass", x, y)
  end)
  return "running"
end}

sandpit.leaf{name = "Hunt", help = "Runs down the nearest sheep, and eats it.", tick = function(agent, world)
  if (world.tick + agent.id) % THINK_TICKS ~= 0 then return "running" end
  local is_eating = world.time < (agent.memory.eats_until or 0)
  local prey = not is_eating and agent:neighbours(SCENT, SHEEP.team)[1]
  local has_caught = prey and agent:distance(prey) < agent.radius + prey.radius + 0.35
  if not live(agent, world, WOLF, has_caught and world.params.sheep_energy or 0) then return "running" end
  if has_caught then
    prey:remove()
    agent.memory.eats_until = world.time + MEAL
  end
  if has_caught or is_eating then
    agent.state = "eating"
    agent:stop()
  elseif prey and world.can_see(agent, prey) then
    agent.state = "hunting"
    agent:steer((prey.x - agent.x) * 10 + prey.vx, (prey.y - agent.y) * 10 + prey.vy)
  else
    agent.state = "prowling"
    roam(agent, world, 0.6, function() return 0 end)
  end
  return "running"
end}

sandpit.on_start(function(world) world.fill_layer("grass", 0.7) end)

-- Each row of grass grows once a second.
sandpit.on_tick(function(world)
  for y = world.tick % 60, world.height - 1, 60 do
    for x = 0, world.width - 1 do
      world.set_layer("grass", x, y, math.min(world.layer("grass", x, y) + 1 / world.params.regrowth, 1))
    end
  end
  if world.tick % 300 ~= 0 then return end
  for _, kind in ipairs{SHEEP, WOLF} do
    local place = #world.agents(kind.team) < FEWEST and world.random_floor()
    if place then add(world, kind, place) end
  end
end)

sandpit.metric{name = "sheep", help = "Alive.", value = function(world) return #world.agents(SHEEP.team) end}
sandpit.metric{name = "wolves", help = "Alive.", value = function(world) return #world.agents(WOLF.team) end}

sandpit.layer{name = "grass", help = "How tall it is, and the two populations.", draw = function(world, draw)
  draw.layer("grass", "green", 0.3, 1)
  draw.gauge("Sheep", #world.agents(SHEEP.team))
  draw.gauge("Wolves", #world.agents(WOLF.team))
end}
