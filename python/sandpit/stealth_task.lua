-- What sandpit/Playground-v0 asks for unless it is given a scene or scripts: steal the gem in the stealth level.
local function rounds(world) return (world.memory.escaped or 0) + (world.memory.caught or 0) end

sandpit.task{
  help = "1 for getting away with the gem, 0.2 while the gem is carried, and -1 for being caught.",
  score = function(agent, world)
    return (world.memory.escaped or 0) - (world.memory.caught or 0) + (agent:carries("gem") and 0.2 or 0)
  end,
  done = function(agent, world) return rounds(world) > 0 end,
}
