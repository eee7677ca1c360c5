-- The globals that scripts get. It leaves out whatever reaches the machine or keeps state, replaces whatever
-- differs between runs or platforms, and charges for whatever could run long without passing an instruction.
local native, freeze = ...
local charge, content_of = native.charge, freeze.content_of
local error, next, type, select, rawget, rawset, rawlen = error, next, type, select, rawget, rawset, rawlen
local metatable_of, plain_tostring = debug.getmetatable, tostring
local concat, pack, unpack = table.concat, table.pack, table.unpack
local find, format, gsub, rep = string.find, string.format, string.gsub, string.rep
local sqrt = math.sqrt

local function pick(from, names)
  local picked = {}
  for name in names:gmatch("%S+") do picked[name] = from[name] end
  return picked
end

local function need_table(t, name)
  if type(t) ~= "table" then error(name .. " needs a table, found " .. type(t), 0) end
  return content_of(t)
end

local globals = pick(_G, "assert error ipairs rawequal select tonumber type _VERSION")
globals._G = globals
globals.setmetatable, globals.getmetatable, globals.pcall = freeze.setmetatable, freeze.getmetatable, native.try

function globals.xpcall(f, handler, ...)
  local results = pack(native.try(f, ...))
  if results[1] then return unpack(results, 1, results.n) end
  return false, handler(results[2])
end

function globals.rawget(t, key) return rawget(need_table(t, "rawget"), key) end
function globals.rawlen(t) return rawlen(type(t) == "table" and content_of(t) or t) end

function globals.rawset(t, key, value)
  if not rawequal(need_table(t, "rawset"), t) then freeze.refuse_write(t, key) end
  return rawset(t, key, value)
end

function globals.next(t, last)
  local content = need_table(t, "next")
  local key = native.key_after(content, last)
  if key == nil then return nil end
  return key, rawget(content, key)
end

function globals.pairs(t)
  local content, own = need_table(t, "pairs"), metatable_of(t)
  if own and own.__pairs then return own.__pairs(t) end
  local keys, place = native.list_keys(content), 0
  return function()
    while place < #keys do
      place = place + 1
      local value = rawget(content, keys[place])
      if value ~= nil then return keys[place], value end
    end
  end, t, nil
end

-- With no address in it.
local function text_of(value)
  local kind = type(value)
  if kind == "number" and value ~= value then return "nan" end
  if kind == "userdata" then
    local id = native.agent_number(value)
    return id and "agent " .. id or metatable_of(value).__name
  end
  local own = kind == "table" and metatable_of(value)
  if kind == "function" or kind == "table" and not (own and own.__tostring) then return kind end
  return plain_tostring(value)
end
globals.tostring = text_of

function globals.print(...)
  local parts = pack(...)
  for i = 1, parts.n do parts[i] = text_of(parts[i]) end
  native.print_line(concat(parts, "  ", 1, parts.n))
end

-- Texts -------------------------------------------------------------------------------------------------------

local texts = pick(string, "byte char len lower upper reverse sub")
globals.string, globals.utf8 = texts, pick(utf8, "char charpattern codepoint codes len offset")

function texts.format(pattern, ...)
  if find(gsub(pattern, "%%%%", ""), "%%[-+ #%d.]*p") then error("%p would show an address, which differs between runs", 0) end
  local values = pack(...)
  for i = 1, values.n do
    local kind = type(values[i])
    if kind == "table" or kind == "function" or kind == "userdata" then values[i] = text_of(values[i]) end
  end
  return format(pattern, unpack(values, 1, values.n))
end

function texts.rep(text, count, between)
  local size = (#plain_tostring(text) + #plain_tostring(between or "")) * (count + 0.0)
  if size > native.longest_text then error("string.rep would pass the memory limit of 64 KiB for one text", 0) end
  charge(count)
  return rep(text, count, between)
end

-- Matching backtracks, out of the budget's sight, so it pays beforehand for the worst that it could take: the
-- number of ways to share the text among the pattern's repeats.
local longest_pattern, steps_an_instruction = 250, 20
local function charge_for_match(text, pattern, can_anchor, is_plain)
  text, pattern = text_of(text), text_of(pattern)
  if is_plain then return charge(#text * #pattern / steps_an_instruction) end
  if #pattern > longest_pattern then error("a pattern has at most " .. longest_pattern .. " characters", 0) end
  local shape = gsub(gsub(gsub(pattern, "%%%%", "x"), "%%[b%d]", "*"), "%%.", "x")
  shape = gsub(gsub(shape, "%b[]", "x"), "[*+]%)*$", "")  -- A repeat at the end never gives anything back.
  local _, repeats = gsub(shape, "[*+-]", "")
  local _, options = gsub(shape, "%?", "")
  if not (can_anchor and find(shape, "^^")) then repeats = repeats + 1 end  -- It may start anywhere.
  local ways = 1.0
  for i = 1, repeats do ways = ways * (#text + i) / i end
  for _ = 1, options do ways = ways * 2 end
  charge((ways * #pattern + #text) / steps_an_instruction)
end

for name, match in next, pick(string, "match gmatch gsub") do
  texts[name] = function(text, pattern, ...)
    charge_for_match(text, pattern, name ~= "gmatch")
    return match(text, pattern, ...)
  end
end

function texts.find(text, pattern, start, is_plain)
  charge_for_match(text, pattern, true, is_plain)
  return find(text, pattern, start, is_plain)
end

-- Tables. Written here, so that each step is counted. ---------------------------------------------------------

local tables = {pack = pack}
globals.table = tables

function tables.move(from, first, last, to, target)
  target = target or from
  local is_backward = to > first and to <= last and rawequal(target, from)
  for step = 0, last - first do
    local offset = is_backward and last - first - step or step
    target[to + offset] = from[first + offset]
  end
  return target
end
local move = tables.move

function tables.insert(list, ...)
  need_table(list, "table.insert")
  local free, place, value = #list + 1, ...
  if select("#", ...) == 1 then place, value = free, place end
  if type(place) ~= "number" or place < 1 or place > free then error("table.insert: position out of bounds", 0) end
  if place < free then move(list, place, free - 1, place + 1) end
  list[place] = value
end

function tables.remove(list, place)
  need_table(list, "table.remove")
  local last = #list
  place = place or last
  if place ~= last and (place < 1 or place > last + 1) then error("table.remove: position out of bounds", 0) end
  local removed = list[place]
  if place < last then move(list, place + 1, last, place) end
  if place >= 1 and place <= last then list[last] = nil end
  return removed
end

function tables.concat(list, between, first, last)
  first, last = first or 1, last or #list
  charge(last - first + 0.0)
  return concat(list, between, first, last)
end

local most_unpacked = 10000
function tables.unpack(list, first, last)
  first, last = first or 1, last or #list
  if last + 0.0 - first >= most_unpacked then error("table.unpack takes at most " .. most_unpacked .. " values", 0) end
  charge(last - first + 0.0)
  return unpack(list, first, last)
end

-- A merge sort, which keeps equals in their order. Lua's own picks its pivots by the clock.
local function is_less(a, b) return a < b end
function tables.sort(list, comes_first)
  need_table(list, "table.sort")
  comes_first = comes_first or is_less
  local count, width = #list, 1
  local from, to = move(list, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local left, middle, right = start, start + width, start + width
      local last = start + 2 * width - 1 < count and start + 2 * width - 1 or count
      for place = start, last do
        if left < middle and (right > last or not comes_first(from[right], from[left])) then
          to[place], left = from[left], left + 1
        else
          to[place], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, list)
end

-- Numbers -----------------------------------------------------------------------------------------------------

local numbers = pick(math, "abs ceil floor fmod modf max min sqrt deg rad pi huge maxinteger mininteger tointeger type ult")
globals.math = numbers
for name, f in next, pick(native, "sin cos exp atan random") do numbers[name] = f end

function numbers.tan(x) return native.sin(x) / native.cos(x) end
function numbers.asin(x) return native.atan(x, sqrt((1 - x) * (1 + x))) end
function numbers.acos(x) return native.atan(sqrt((1 - x) * (1 + x)), x) end
function numbers.randomseed() error("math.random follows the scene's seed, so it cannot be given another", 0) end

function numbers.log(x, base)
  if base == nil then return native.log(x) end
  local ratio = native.log(x) / native.log(base)
  local whole = (ratio + 0.5) // 1
  return base ^ true ^ whole == x and whole or ratio
end

-- ---------------------------------------------------------------------------------------------------------------

metatable_of("").__index = texts
local trusted = {}
for _, library in next, {globals, texts, tables, numbers, globals.utf8} do
  for _, value in next, library do trusted[value] = type(value) == "function" end
end

-- `kept` lists the functions that scripts have handed over.
return globals, function(kept)
  kept[#kept + 1] = globals
  kept[#kept + 1] = texts
  return freeze.all(kept, trusted)
end
