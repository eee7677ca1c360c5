-- A guess of the cost from the cell x, y to the goal. A* finds a cheapest path if it is never too high.
-- This one is too high wherever a diagonal helps: try math.max(dx, dy), or the exact cost of open ground.
function heuristic(x, y, goal_x, goal_y)
  local dx, dy = math.abs(goal_x - x), math.abs(goal_y - y)
  return dx + dy
end
