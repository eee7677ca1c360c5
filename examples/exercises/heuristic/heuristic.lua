-- Guess the cost from the cell x, y to the goal. A straight step costs 1, and a diagonal one the root of 2.
-- The guess must never be above the true cost, and the search must stay small.
function heuristic(x, y, goal_x, goal_y)
  return 0
end
