-- The rules of the heist, and the leaves of the bot that plays the thief.

sandpit.param{name = "rounds", type = "integer", default = 0, min = 0, max = 20,
              help = "The game ends after so many; 0 plays for ever."}
sandpit.param{name = "caution", default = 1, min = 0, max = 5, unit = "cells",
              help = "How wide a berth the bot gives to what guards can see."}

local GUARDS = 1 -- Their team.

-- The rules ---------------------------------------------------------------------------------------

local function end_round(world, thief, outcome, words)
  local score = world.memory
  score[outcome] = (score[outcome] or 0) + 1
  for _, item in ipairs(world.items()) do world.move_item(item.name) end
  for _, guard in ipairs(world.agents(GUARDS)) do guard:forget() end
  thief:put(thief.home)
  thief:say(words, 2)
  thief.tagged_for = 0
  thief.memory = {}
  local rounds = world.params.rounds
  if rounds > 0 and (score.caught or 0) + (score.escaped or 0) >= rounds then world.finish(words) end
end

sandpit.on_event(function(world, event)
  if event.type == "tag" and event.to.exists then end_round(world, event.to, "caught", "Caught!") end
end)

sandpit.on_tick(function(world)
  local gem, key = world.item("gem"), world.item("key")
  if gem and gem.carrier and world.has("exit") and world.in_zone(gem.carrier, "exit") then
    end_round(world, gem.carrier, "escaped", "Got away!")
  elseif key and not key.carrier and world.has("vault") then
    -- A new round locks the vault again, once no guard is left in it.
    local is_anyone_near = #world.near("vault", 6) > 0
    if not is_anyone_near and world.door("vault") ~= "locked" then world.set_door("vault", "locked") end
  end
end)

-- So that their rounds cannot be learnt by heart.
sandpit.leaf{
  name = "PickNumber",
  help = "Now and then puts a random number in a key. It always succeeds.",
  ports = {{name = "into", type = "key", default = "pause", help = "The key."},
           {name = "least", default = 0.5, min = 0, max = 10}, {name = "most", default = 2.5, min = 0, max = 10}},
  tick = function(agent, world, ports)
    if not ports.into or world.tick % 300 == 0 then
      ports.into = ports.least + math.random() * (ports.most - ports.least)
    end
    return "success"
  end,
}

sandpit.metric{name = "escaped", help = "Rounds in which the gem got out.",
               value = function(world) return world.memory.escaped or 0 end}
sandpit.metric{name = "caught", help = "Rounds in which the thief was caught.",
               value = function(world) return world.memory.caught or 0 end}

sandpit.layer{name = "score", help = "The rounds so far.", draw = function(world, draw)
  draw.gauge("Got away", world.memory.escaped or 0)
  draw.gauge("Caught", world.memory.caught or 0)
end}

-- The bot. Like a person at the keys, it sees the whole level from above. -------------------------

--
-- A few times a second it tries every way that it could go in the next seconds, against where the guards
-- will then be. Waiting, hiding and running away all come out of that one search.

local THINK_TICKS = 12
local HORIZON = 5       -- Seconds that it looks ahead.
local SLOT = 0.5        -- Seconds between two guesses of where a guard will be.
local EARSHOT = 6       -- It tiptoes when a guard is nearer.
local TIPTOE = 0.54     -- The pace at which footsteps are still silent.
local SHOULDER = 0.45   -- Cells from its centre to its side, with a little to spare.
local SEEN, TOUCHED = 6, 30 -- What it would walk round, in cells, to avoid a moment of each.
local STEPS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

-- Visits the open cells from `start` outward. `reach(from, x, y, length)` makes the record of the next
-- cell, or nil. It keeps the cheapest record of each cell, by y * width + x.
local function flood(world, start, reach)
  local width, is_wall = world.width, world.is_wall
  local best, queue = {[start.y * width + start.x] = start}, {start}
  for _, from in ipairs(queue) do
    for _, step in ipairs(best[from.y * width + from.x] == from and STEPS or {}) do
      local x, y = from.x + step[1], from.y + step[2]
      local length = step[1] * step[2] == 0 and 1 or 1.414
      local known = best[y * width + x]
      local may_gain = not known or known.cost > from.cost + length
      if may_gain and not (is_wall(x, y) or is_wall(x, from.y) or is_wall(from.x, y)) then
        local next = reach(from, x, y, length)
        if next and (not known or next.cost < known.cost - 0.1) then
          best[y * width + x] = next
          queue[#queue + 1] = next
        end
      end
    end
  end
  return best, queue
end

local function cell_of(place) return {x = math.floor(place.x + 0.5), y = math.floor(place.y + 0.5), cost = 0} end

-- Where a guard will be in each slot, if it keeps to its route. At the end of that, it may turn any way.
local function foresee(guard, caution)
  local poses, x, y, facing = {}, guard.x, guard.y, guard.facing
  local route, leg = guard.route, 1
  local speed = math.max(math.sqrt(guard.vx ^ 2 + guard.vy ^ 2), 0.4 * guard.speed)
  for slot = 0, 2 * HORIZON / SLOT do
    local half_cone = route[leg] and math.min(guard.fov / 2 + 15 * caution, 180) or 180
    poses[slot] = {x = x, y = y, facing = facing, cosine = math.cos(math.rad(half_cone))}
    local left = speed * SLOT
    while route[leg] and left > 0 do
      local dx, dy = route[leg].x - x, route[leg].y - y
      local away = math.sqrt(dx * dx + dy * dy)
      if away > 0.01 then facing = {x = dx / away, y = dy / away} end
      local stride = math.min(left, away)
      x, y, left = x + facing.x * stride, y + facing.y * stride, left - stride
      if stride == away then leg = leg + 1 end
    end
  end
  return {poses = poses, sight = guard.sight + SHOULDER + caution, chases_at = guard.state == "chasing" and guard.speed}
end

-- A guard sees any part of a body, so a corner must hide both of its sides.
local function shows_a_shoulder(world, pose, x, y, away)
  local scale = SHOULDER / math.max(away, SHOULDER)
  local across_x, across_y = (pose.y - y) * scale, (x - pose.x) * scale
  return world.can_see(pose, x + across_x, y + across_y) or world.can_see(pose, x - across_x, y - across_y)
end

-- The risk of being in a cell at a time, and whether a guard is then within earshot.
local function risk_at(world, guards, x, y, time)
  local risk, is_overheard = 0, false
  for _, guard in ipairs(guards) do
    local pose = guard.poses[guard.chases_at and 0 or math.floor(time / SLOT + 0.5)]
    local dx, dy = x - pose.x, y - pose.y
    local away = math.sqrt(dx * dx + dy * dy)
    is_overheard = is_overheard or away < EARSHOT
    if guard.chases_at then
      risk = risk + TOUCHED * math.max(0, math.min(1, (guard.chases_at * math.min(time, 2) + 2.5 - away) / 8)) ^ 2
    elseif away < guard.sight then
      local is_in_cone = dx * pose.facing.x + dy * pose.facing.y >= pose.cosine * away
      local worth = away < 1.8 and TOUCHED or is_in_cone and SEEN * (1.5 - away / guard.sight) or 0
      if worth > 0 and shows_a_shoulder(world, pose, x, y, away) then risk = risk + worth end
    end
  end
  return risk, is_overheard
end

-- The best cell to be in at the horizon, with the way back to the agent in `from`. Nil if there is no route.
local function plan(agent, world, goal, is_chased)
  local start, guards = cell_of(agent), {}
  if not world.walk(start, goal) then return nil end
  for _, guard in ipairs(world.near(agent, 25, GUARDS)) do guards[#guards + 1] = foresee(guard, world.params.caution) end

  start.time, start.risk = 0, 0
  local best, tried = flood(world, start, function(from, x, y, length)
    local risk, is_overheard = risk_at(world, guards, x, y, from.time)
    local time = from.time + length / (agent.speed * (is_overheard and not is_chased and TIPTOE or 1))
    if time > HORIZON then return nil end
    return {x = x, y = y, from = from, time = time, risk = from.risk + risk, cost = from.cost + length + risk}
  end)

  local chosen, least
  for _, cell in ipairs(tried) do
    local walk = best[cell.y * world.width + cell.x] == cell and world.walk(cell, goal)
    local cost = walk and walk + cell.risk + 0.3 * cell.time
    if cost and (not least or cost < least) then
      local stay = walk == 0 and 1 or HORIZON - cell.time + 1
      for time = cell.time, cell.time + stay, SLOT do cost = cost + risk_at(world, guards, cell.x, cell.y, time) end
      if not least or cost < least then chosen, least = cell, cost end
    end
  end
  return chosen, world.walk(chosen, goal) < world.walk(start, goal)
end

sandpit.leaf{
  name = "SneakTo",
  help = "Goes to a place, and waits, hides or runs as the guards require. It fails if there is no route.",
  ports = {{name = "to", type = "place", help = "Where."},
           {name = "within", default = 0.9, min = 0.5, max = 10, help = "How near is near enough."}},
  enter = function(agent) agent.memory.thinks_at = nil end,
  exit = function(agent)
    agent:stop()
    agent.state = nil
  end,
  tick = function(agent, world, ports)
    if type(ports.to) == "string" and not world.has(ports.to) then return "failure" end
    if agent:distance(ports.to) <= ports.within then return "success" end
    if world.tick < (agent.memory.thinks_at or 0) then return "running" end
    agent.memory.thinks_at = world.tick + THINK_TICKS

    local is_chased, near = false, agent:neighbours(EARSHOT, GUARDS)
    for _, guard in ipairs(agent:neighbours(2 * EARSHOT, GUARDS)) do is_chased = is_chased or guard.state == "chasing" end
    local cell, gets_nearer = plan(agent, world, world.place(ports.to), is_chased)
    if not cell then return "failure" end
    while cell.from and agent:distance(cell) > 2.5 do cell = cell.from end
    local pace = near[1] and not is_chased and TIPTOE or 1
    local has_arrived = agent:go_to(cell, pace) == "success"
    agent.state = is_chased and "fleeing" or has_arrived and "waiting" or not gets_nearer and "hiding"
      or pace < 1 and "sneaking" or "running"
    return "running"
  end,
}

sandpit.leaf{
  name = "IsLocked",
  help = "Succeeds if a door is locked.",
  ports = {{name = "door", type = "door", help = "Which."}},
  tick = function(agent, world, ports) return world.has(ports.door) and world.door(ports.door) == "locked" end,
}
