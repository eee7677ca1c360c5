-- The rules, and a way of running that keeps clear of enemies.

sandpit.param{name = "to_win", type = "integer", default = 0, min = 0, max = 20,
              help = "The captures that end the game; 0 plays for ever."}
sandpit.param{name = "wariness", default = 2.5, min = 0, max = 10,
              help = "How much a runner values distance from enemies, against progress."}

local SIDES = {[0] = "blue", [1] = "orange"} -- By team.

local SITTING_OUT = 3 -- Seconds.

sandpit.game{seconds = 120, sides = {{team = 0, score = "blue"}, {team = 1, score = "orange"}}}
sandpit.limits{tag_seconds = SITTING_OUT, tag_stops = true, attack_damage = 0}

local function is_in_own_half(agent, world)
  return SIDES[agent.team] ~= nil and world.in_zone(agent, SIDES[agent.team] .. " half")
end

sandpit.on_event(function(world, event)
  if event.type ~= "tag" or not event.to.exists then return end
  -- Only an enemy can be tagged, and only outside its own half.
  if is_in_own_half(event.to, world) or event.by.exists and event.by.team == event.to.team then
    event.to.tagged_for = 0
    return
  end
  event.to.tagged_for = SITTING_OUT
  for _, flag in ipairs(world.items("flag")) do
    if flag.carrier == event.to then world.move_item(flag.name) end
  end
  event.to:put(event.to.home)
  world.memory.tags = (world.memory.tags or 0) + 1
end)

sandpit.on_tick(function(world)
  for _, flag in ipairs(world.items("flag")) do
    local side = flag.carrier and SIDES[flag.carrier.team]
    if side and flag.name == side .. " flag" then
      world.move_item(flag.name) -- Nobody may walk off with their own.
    elseif side and world.in_zone(flag.carrier, side .. " base") then
      world.memory[side] = (world.memory[side] or 0) + 1
      flag.carrier:say("Captured!")
      world.move_item(flag.name)
      if world.memory[side] == world.params.to_win then world.finish("The " .. side .. " team wins") end
    end
  end
end)

for _, name in ipairs{"blue", "orange", "tags"} do
  sandpit.metric{name = name, help = name == "tags" and "Runners sent home." or "That team's captures.",
                 value = function(world) return world.memory[name] or 0 end}
end

sandpit.layer{name = "score", help = "The captures so far, and the half-way line.", draw = function(world, draw)
  local middle = (world.width - 1) / 2
  draw.line(middle, 0.5, middle, world.height - 1.5, "grey", 0.6)
  draw.gauge("Blue", world.memory.blue or 0)
  draw.gauge("Orange", world.memory.orange or 0)
end}

sandpit.task{
  help = "1 for each of its team's captures, -1 for each of the other's, and 0.3 while it carries their flag.",
  score = function(agent, world)
    local lead = (world.memory.blue or 0) - (world.memory.orange or 0)
    return (agent.team == 0 and lead or -lead) + (agent:carries("flag") and 0.3 or 0)
  end,
  size = 2,
  observe = function(agent) return {agent.team == 0 and 1 or -1, agent.tagged_for > 0} end,
  actions = {{name = "tag", run = function(agent)
    local nearest = agent:seen()[1]
    if nearest then agent:tag(nearest) end
  end}},
}

local THINK_TICKS = 6
local DANGER = 6    -- Cells within which an enemy counts.
local STRIDE = 2    -- Cells ahead at which a direction is judged.
local DIRECTIONS = 16

local function is_roomy(agent, world, dx, dy)
  for _, side in ipairs{-agent.radius, agent.radius} do
    local x, y = agent.x - dy * side, agent.y + dx * side
    if not world.can_see(x, y, x + dx * STRIDE, y + dy * STRIDE) then return false end
  end
  return true
end

-- The direction that best trades progress toward `aim` against nearness to `enemies`.
local function dodge(agent, world, aim, enemies)
  local best_x, best_y, best
  for i = 1, DIRECTIONS do
    local dx, dy = math.cos(2 * math.pi * i / DIRECTIONS), math.sin(2 * math.pi * i / DIRECTIONS)
    local x, y = agent.x + dx * STRIDE, agent.y + dy * STRIDE
    local momentum = (dx * agent.vx + dy * agent.vy) / agent.speed
    local worth = 0.6 * momentum - math.sqrt((aim.x - x) ^ 2 + (aim.y - y) ^ 2)
    for _, enemy in ipairs(enemies) do
      worth = worth - world.params.wariness * 3 / (enemy:distance(x, y) + 0.5)
    end
    if (not best or worth > best) and is_roomy(agent, world, dx, dy) then best_x, best_y, best = dx, dy, worth end
  end
  return best_x, best_y
end

sandpit.leaf{
  name = "RunTo",
  for_hand_ins = true,
  help = "Runs to a place, and swerves round the enemies that it sees in their own half.",
  ports = {{name = "to", type = "place", help = "Where."},
           {name = "within", default = 1, min = 0.5, max = 10, help = "How near is near enough."}},
  exit = function(agent) agent.state = nil end,
  tick = function(agent, world, ports)
    if agent:distance(ports.to) <= ports.within then return "success" end
    if (world.tick + agent.id) % THINK_TICKS ~= 0 then return "running" end
    local is_home = (agent.x < world.width / 2) == (agent.home.x < world.width / 2)
    local enemies = {}
    for _, enemy in ipairs(is_home and {} or agent:seen()) do
      if agent:distance(enemy) < DANGER and enemy.state == "chasing" then enemies[#enemies + 1] = enemy end
    end
    local way = #enemies > 0 and world.path(agent, ports.to, agent.radius)
    local dx, dy
    if way then dx, dy = dodge(agent, world, way[math.min(#way, 10)], enemies) end
    agent.state = dx and "dodging" or "running"
    if dx then
      agent:steer(dx * agent.speed, dy * agent.speed)
    elseif agent:go_to(ports.to) == "failure" then
      return "failure"
    end
    return "running"
  end,
}
