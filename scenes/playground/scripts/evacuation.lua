-- Everyone takes a moment to react, and then leaves by the nearest exit that they can get to.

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
  help = "Finds the nearest of the zones exit 1, exit 2 and so on to which there is a route for its size.",
  ports = {{name = "into", type = "key", default = "exit", help = "The key that gets the zone's name."}},
  tick = function(agent, world, ports)
    local shortest
    for number = 1, 20 do
      local exit = "exit " .. number
      local _, length
      if world.has(exit) then _, length = world.path(agent, exit, agent.radius) end
      if length and (not shortest or length < shortest) then shortest, ports.into = length, exit end
    end
    return shortest ~= nil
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
