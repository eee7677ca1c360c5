-- The globals that are easier to write in Lua. They keep what they use, since a script may replace any global.
local getmetatable, pairs, pcall, rawget, tostring, type = getmetatable, pairs, pcall, rawget, tostring, type
local concat, pack, unpack = table.concat, table.pack, table.unpack
local find, format, sub = string.find, string.format, string.sub
local print_line = print

function xpcall(f, handler, ...)
  local results = pack(pcall(f, ...))
  if results[1] then return unpack(results, 1, results.n) end
  return false, handler(results[2])
end

local DEEPEST, MOST_ITEMS, LONGEST_TEXT = 4, 100, 200

-- As it would be written in a script. `room.items` is how many more may be shown.
local function written(value, depth, room)
  if type(value) == "string" then return format("%q", sub(value, 1, LONGEST_TEXT)) end
  local class = type(value) == "table" and getmetatable(value)
  if type(value) ~= "table" or type(class) == "table" and rawget(class, "__tostring") then return tostring(value) end
  if depth > DEEPEST or room[value] then return "{…}" end
  local parts = {}
  room[value] = true
  for key, item in pairs(value) do
    room.items = room.items - 1
    if room.items < 0 then
      parts[#parts + 1] = "…"
      break
    end
    local label = ""
    if type(key) == "string" and #key <= LONGEST_TEXT and find(key, "^[%a_][%w_]*$") then
      label = key .. " = "
    elseif key ~= #parts + 1 then
      label = "[" .. written(key, depth + 1, room) .. "] = "
    end
    parts[#parts + 1] = label .. written(item, depth + 1, room)
  end
  room[value] = nil
  return "{" .. concat(parts, ", ") .. "}"
end

function print(...)
  local parts = pack(...)
  for i = 1, parts.n do
    parts[i] = type(parts[i]) == "table" and written(parts[i], 1, {items = MOST_ITEMS}) or tostring(parts[i])
  end
  print_line(concat(parts, "  ", 1, parts.n))
end
