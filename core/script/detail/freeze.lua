-- Makes tables read-only, and keeps metatables out of scripts' hands.
--
-- A script never holds a real metatable. The one that it gives is copied, and the copy names it as `given`; so
-- a table cannot be made weak behind our back. A frozen table is emptied, and its metatable has its `content`.
local error, next, type, rawget, rawset = error, next, type, rawget, rawset
local metatable_of, set_metatable = debug.getmetatable, debug.setmetatable
local upvalue_of, about = debug.getupvalue, debug.getinfo

local metamethods = {
  "__index", "__newindex", "__call", "__len", "__pairs", "__tostring", "__concat", "__eq", "__lt", "__le",
  "__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__unm",
  "__band", "__bor", "__bxor", "__bnot", "__shl", "__shr",
}
-- The first two would show when the collector runs, the third runs after a budget is spent, and `^` is ours.
local refused = {"__gc", "__mode", "__close", "__pow"}

local freeze = {}

function freeze.content_of(t)
  local own = metatable_of(t)
  return own and own.content or t
end
local content_of = freeze.content_of

function freeze.refuse_write(_, key)
  local kind = type(key)
  local what = (kind == "string" or kind == "number") and "'" .. key .. "'" or "a key"
  error("cannot write " .. what .. ": globals, file-level locals and their tables are read-only once a script"
    .. " has loaded. Keep what must last in agent.memory or world.memory; for a temporary, write 'local'.", 0)
end

local function copy_of(given)
  local copy, source = {given = given}, content_of(given)
  for i = 1, #metamethods do copy[metamethods[i]] = rawget(source, metamethods[i]) end
  return copy
end

function freeze.setmetatable(t, given)
  if type(t) ~= "table" or given ~= nil and type(given) ~= "table" then
    error("setmetatable takes a table, and a table or nil", 0)
  end
  if not rawequal(content_of(t), t) then freeze.refuse_write(t, "its metatable") end
  if given == nil then return set_metatable(t, nil) end
  local source, frozen = content_of(given), metatable_of(given)
  for i = 1, #refused do
    if rawget(source, refused[i]) ~= nil then error("a metatable cannot have " .. refused[i] .. " here", 0) end
  end
  return set_metatable(t, frozen and frozen.as_metatable or copy_of(given))
end

function freeze.getmetatable(t)
  local own = type(t) == "table" and metatable_of(t)
  return own and own.given or nil
end

function freeze.one(t)
  local given = freeze.getmetatable(t)
  local own, content = given and copy_of(given) or {}, {}
  if rawget(t, "__index") ~= nil then own.as_metatable = copy_of(t) end  -- A class: spare each instance the copy.
  for key, value in next, t do content[key] = value end
  for key in next, content do rawset(t, key, nil) end
  local inherited = own.__index
  if type(inherited) == "function" then
    set_metatable(content, {__index = function(_, key) return inherited(t, key) end})
  elseif inherited ~= nil then
    set_metatable(content, {__index = inherited})
  end
  own.content, own.__index, own.__newindex = content, content, freeze.refuse_write
  own.__len = own.__len or function() return #content end
  return set_metatable(t, own)
end

-- Freezes all that can be reached from `roots`, and returns the scripts' functions among it. It does not look
-- inside the `trusted` ones, which are the sandbox's.
function freeze.all(roots, trusted)
  local seen, waiting, tables, functions = {}, {}, {}, {}
  local function reach(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] and not trusted[value] then
      seen[value] = true
      waiting[#waiting + 1] = value
    end
  end
  local function enter_table(t)
    tables[#tables + 1] = t
    for key, value in next, t do
      reach(key)
      reach(value)
    end
    for _, value in next, metatable_of(t) or {} do reach(value) end
  end
  local function enter_function(f)
    local facts = about(f, "Su")
    if facts.source:sub(1, 1) == "@" then
      functions[#functions + 1] = f
    elseif facts.nups > 0 then
      error("an iterator, such as that of pairs or gmatch, cannot be kept once the script has loaded", 0)
    end
    for i = 1, facts.nups do
      local _, value = upvalue_of(f, i)
      reach(value)
    end
  end
  for i = 1, #roots do reach(roots[i]) end
  while #waiting > 0 do
    local value = waiting[#waiting]
    waiting[#waiting] = nil
    if type(value) == "table" then enter_table(value) else enter_function(value) end
  end
  for i = 1, #tables do freeze.one(tables[i]) end
  return functions
end

return freeze
