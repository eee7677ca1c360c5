function heuristic(x, y, goal_x, goal_y)
  local dx, dy = math.abs(goal_x - x), math.abs(goal_y - y)
  return math.max(dx, dy) + (math.sqrt(2) - 1) * math.min(dx, dy)
end
