-- A vector is a table of x and y. Every point that a script is given is one.
local error, setmetatable, type = error, setmetatable, type
local atan, cos, sin, sqrt, format = math.atan, math.cos, math.sin, math.sqrt, string.format

local methods = {}
local Vector = {__index = methods}
vector = setmetatable(Vector, {})

local function new(x, y) return setmetatable({x = x, y = y}, Vector) end

-- Of anything with an x and a y, such as an agent, or of a list of two numbers.
local function parts_of(point)
  local kind = type(point)
  if kind == "userdata" then return point.x, point.y end
  if kind ~= "table" then error("expected a vector, found " .. (point == nil and "nil" or "a " .. kind), 0) end
  return point.x or point[1], point.y or point[2]
end

getmetatable(Vector).__call = function(_, x, y)
  if x == nil then return new(0, 0) end
  if y == nil then x, y = parts_of(x) end
  if type(x) ~= "number" or type(y) ~= "number" then error("vector takes two numbers, or a point", 0) end
  return new(x, y)
end

function Vector.__add(a, b)
  local ax, ay = parts_of(a)
  local bx, by = parts_of(b)
  return new(ax + bx, ay + by)
end

function Vector.__sub(a, b)
  local ax, ay = parts_of(a)
  local bx, by = parts_of(b)
  return new(ax - bx, ay - by)
end

function Vector.__mul(a, b)
  if type(a) == "number" then a, b = b, a end
  if type(b) ~= "number" then error("a vector can be multiplied only by a number; for two vectors there is a:dot(b)", 0) end
  return new(a.x * b, a.y * b)
end

function Vector.__div(a, b)
  if type(b) ~= "number" then error("a vector can be divided only by a number", 0) end
  return new(a.x / b, a.y / b)
end

function Vector.__unm(a) return new(-a.x, -a.y) end
function Vector.__eq(a, b) return a.x == b.x and a.y == b.y end
function Vector.__tostring(a) return format("(%g, %g)", a.x, a.y) end

local function length(a) return sqrt(a.x * a.x + a.y * a.y) end
methods.length = length

function methods.angle(a) return atan(a.y, a.x) end
function methods.distance(a, b) return length(a - b) end

function methods.dot(a, b)
  local x, y = parts_of(b)
  return a.x * x + a.y * y
end

function methods.cross(a, b)
  local x, y = parts_of(b)
  return a.x * y - a.y * x
end

function methods.unit(a)
  local size = length(a)
  return size > 0 and new(a.x / size, a.y / size) or new(0, 0)
end

function methods.limited(a, most)
  local size = length(a)
  local share = size > most and most / size or 1
  return new(a.x * share, a.y * share)
end

function methods.rotated(a, angle)
  local c, s = cos(angle), sin(angle)
  return new(a.x * c - a.y * s, a.x * s + a.y * c)
end
