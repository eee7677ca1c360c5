-- Everyone takes a moment to react, and then leaves by the exit that will get them out soonest.

sandpit.param{name = "reaction", default = 4, min = 0, max = 60, unit = "s",
              help = "The longest that anyone takes to set off."}

sandpit.leaf{
  name = "React",
  help = "Waits for a random time, up to the parameter reaction.",
  enter = function(agent, world) agent.memory.sets_off = world.time + math.random() * world.params.reaction end,
  tick = function(agent, world) return world.time >= agent.memory.sets_off and "success" or "running" end,
}

sandpit.leaf{
  name = "ChooseExit",
  help = "Every few seconds, finds the quickest of the zones exit 1, exit 2 and so on, for its size and with the queues.",
  ports = {{name = "into", type = "key", default = "exit", help = "The key that gets the zone's name."}},
  tick = function(agent, world, ports)
    local memory = agent.memory
    if memory.exit and world.time < memory.thinks_again then return true end
    memory.thinks_again = world.time + 2 + 4 * math.random()
    local best, least
    for number = 1, 20 do
      local exit = "exit " .. number
      local seconds = world.has(exit) and agent:time_to(exit)
      -- Another exit must be clearly quicker, or it would turn back and forth.
      if seconds and exit == memory.exit then seconds = 0.8 * seconds end
      if seconds and (not least or seconds < least) then best, least = exit, seconds end
    end
    memory.exit = best
    if best then ports.into = best end
    return best ~= nil
  end,
}

sandpit.leaf{name = "Leave", help = "Takes the agent off the map, and counts it.", tick = function(agent, world)
  agent:remove()
  world.memory.out = (world.memory.out or 0) + 1
  world.memory.last_out = world.time
  return "success"
end}

sandpit.on_tick(function(world)
  if world.memory.out and #world.agents() == 0 then
    world.finish(string.format("All %d are out, in %.1f s", world.memory.out, world.time))
  end
end)

sandpit.metric{name = "out", help = "Those who have left.", value = function(world) return world.memory.out or 0 end}
sandpit.metric{name = "last_out", help = "When the latest of them did.", unit = "s", optional = true,
               value = function(world) return world.memory.last_out end}

sandpit.layer{name = "count", help = "How many are still inside.", draw = function(world, draw)
  draw.gauge("Inside", #world.agents())
  draw.gauge("Out", world.memory.out or 0)
end}
