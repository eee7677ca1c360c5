-- Every function and field is in the manual's reference/lua.md.
-- What must last from tick to tick goes in agent.memory or world.memory.

sandpit.param{name = "greeting_range", default = 2, min = 0, max = 10, unit = "cells",
              help = "How near another agent must be."}

-- A leaf appears among the nodes that a tree can use.
sandpit.leaf{
  name = "Greet",
  help = "Says hello to the nearest agent. It fails if there is none.",
  ports = {{name = "word", default = "Hello", help = "What it says."}},
  tick = function(agent, world, ports)
    local nearest = agent:neighbours(world.params.greeting_range)[1]
    if not nearest then return "failure" end
    agent:say(ports.word .. ", " .. nearest.name)
    return "success"
  end,
}

-- A rule runs in each tick.
sandpit.on_tick(function(world)
end)
