-- Every function and field is in the manual's reference/lua.md.
-- What must last from tick to tick goes in agent.memory or world.memory.

-- A leaf appears among the nodes that the four trees can use.
sandpit.leaf{
  name = "KeepCompany",
  help = "Walks up to the nearest other participant. It fails if there is none in range.",
  ports = {{name = "range", default = 6, help = "How far it looks, in cells."}},
  tick = function(agent, world, ports)
    local other = agent:neighbours(ports.range, 0)[1]
    if not other then return "failure" end
    return agent:chase(other)
  end,
}
