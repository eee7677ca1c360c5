function heuristic(x, y, goal_x, goal_y) return math.abs(goal_x - x) + math.abs(goal_y - y) end
