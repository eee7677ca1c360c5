-- They stay where they began, turn to whatever they hear or are hit by, and shoot whoever they see.
local DAMAGE, REACH = 6, 11

sandpit.on_tick(function(world)
  for _, agent in ipairs(world.agents()) do
    local nearest, alarm = agent:seen()[1], agent:was_hit() or agent:heard()
    if nearest then
      agent:attack(nearest, DAMAGE, REACH)
    elseif alarm then
      agent:face(alarm)
    end
  end
end)
