-- Every function and field is in the manual's reference/lua.md.
-- What must last from tick to tick goes in agent.memory or world.memory.

-- A leaf appears among the nodes that the Hider and Seeker trees can use.
sandpit.leaf{
  name = "LockNearest",
  help = "Locks the nearest loose tool of a kind. It fails if there is none.",
  ports = {{name = "kind", default = "ramp", help = "box, plank, long-plank or ramp."}},
  tick = function(agent, world, ports)
    for _, tool in ipairs(agent:tools(ports.kind)) do
      if not tool.fastened and not tool.taken then return agent:lock(tool.id) end
    end
    return "failure"
  end,
}
