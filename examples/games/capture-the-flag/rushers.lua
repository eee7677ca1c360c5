-- Everyone runs for the other flag, and home with it. Nobody defends.
local SIDES = {[0] = "blue", [1] = "orange"} -- By team.

sandpit.on_tick(function(world)
  local base, flag = SIDES[world.team] .. " base", SIDES[1 - world.team] .. " flag"
  for _, agent in ipairs(world.agents()) do
    agent:pick_up(flag)
    agent:go_to(agent:carries(flag) and base or flag)
  end
end)
