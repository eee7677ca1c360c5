-- Programs of the kind that beginners write. Each is run alone, by sandpit and by Lua itself, and must print the same.
-- Its `main` is called three times with one table, which in sandpit is world.memory.

--- fizzbuzz
function main() for i = 1, 15 do print(i % 15 == 0 and "FizzBuzz" or i % 3 == 0 and "Fizz" or i % 5 == 0 and "Buzz" or i) end end
--- recursion
local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
function main() print(fib(20)) end
--- sieve
function main()
  local composite, count = {}, 0
  for n = 2, 20000 do
    if not composite[n] then
      count = count + 1
      for multiple = n * n, 20000, n do composite[multiple] = true end
    end
  end
  print(count)
end
--- states by identity
local DIG, REST = {place = "mine"}, {place = "home"}
local NEXT = {[DIG] = REST, [REST] = DIG}
function main(memory)
  memory.state = memory.state and NEXT[memory.state] or DIG
  print(memory.state == DIG, memory.state.place)
end
--- states as functions
local walk, rest
function walk() print("walk") return rest end
function rest() print("rest") return walk end
function main(memory) memory.state = (memory.state or walk)() end
--- states in a table
States = {idle = {enter = function() return "a" end}, busy = {enter = function() return "b" end}}
function main(memory)
  memory.visits = memory.visits or {}
  memory.state = memory.state == States.idle and States.busy or States.idle
  memory.visits[memory.state] = (memory.visits[memory.state] or 0) + 1
  print(memory.state.enter(), memory.visits[States.idle])
end
--- a class of Programming in Lua
Account = {balance = 0}
function Account:new(o) o = o or {}; setmetatable(o, self); self.__index = self; return o end
function Account:deposit(v) self.balance = self.balance + v; return self.balance end
function main(memory)
  memory.account = memory.account or Account:new()
  print(memory.account:deposit(5), getmetatable(memory.account) == Account, Account.balance)
end
--- its inheritance
Account = {balance = 0}
function Account:new(o) o = o or {}; self.__index = self; return setmetatable(o, self) end
function Account:withdraw(v) if v > self.balance then error("insufficient funds", 0) end end
Special = Account:new()
function Special:withdraw(v) self.balance = self.balance - v; return self.balance >= -self.limit end
function main(memory)
  memory.own = memory.own or Special:new{limit = 15}
  print(memory.own:withdraw(7), memory.own.balance, pcall(Account.withdraw, Account:new(), 1))
end
--- a subclass made at run time
Animal = {sound = "..."}
function Animal:new(o) self.__index = self; return setmetatable(o, self) end
function Animal:speak() return self.name .. ": " .. self.sound end
function main(memory)
  memory.Dog = memory.Dog or Animal:new{sound = "woof"}
  memory.rex = memory.rex or memory.Dog:new{name = "rex"}
  print(memory.rex:speak())
  memory.Dog.sound = memory.Dog.sound .. "!"
end
--- a metatable for each object
local Stack = {}
function Stack:push(v) self[#self + 1] = v end
function Stack:pop() return table.remove(self) end
function main(memory)
  memory.stack = memory.stack or setmetatable({}, {__index = Stack})
  memory.stack:push(#memory.stack) memory.stack:push("x")
  print(memory.stack:pop(), #memory.stack)
end
--- metamethods that come late
local mt = {}
local function set(list) local s = setmetatable({}, mt) for _, v in ipairs(list) do s[v] = true end return s end
local a, b = set{1, 2}, set{2, 3}
mt.__add = function(x, y) local r = set{} for k in pairs(x) do r[k] = true end for k in pairs(y) do r[k] = true end return r end
mt.__tostring = function(s) return "set of " .. #s end
print(tostring(a + b))
function main() print(tostring(a + b), tostring(a)) end
--- operators
local V = {} V.__index = V
setmetatable(V, {__call = function(_, x, y) return setmetatable({x = x, y = y}, V) end})
V.__add = function(a, b) return V(a.x + b.x, a.y + b.y) end
V.__eq = function(a, b) return a.x == b.x and a.y == b.y end
V.__lt = function(a, b) return a.x < b.x end
V.__len = function() return 2 end
V.__concat = function(a, b) return "joined" end
local ONE = V(1, 1)
function main(memory) memory.at = (memory.at or ONE) + ONE print(memory.at.x, memory.at == V(2, 2), ONE < memory.at, #ONE, ONE .. "x") end
--- default values
local COUNTS = setmetatable({a = 1}, {__index = function(_, key) return #key end})
function main()
  local seen = setmetatable({}, {__index = function() return 0 end, __newindex = function(t, k, v) rawset(t, k, v * 2) end})
  seen.x = seen.x + 1
  print(COUNTS.a, COUNTS.three, seen.x, rawget(COUNTS, "three"), rawlen({1, 2}))
end
--- a protected metatable
function main() local t = setmetatable({}, {__metatable = "mine"}) print(getmetatable(t), (pcall(setmetatable, t, {}))) end
--- a weak cache
function main() local cache, key = setmetatable({}, {__mode = "k"}), {} cache[key] = 1 print(cache[key]) end
--- to be closed
function main() do local guard <close> = setmetatable({}, {__close = function() print("closed") end}) print("open") end end
--- one table in two places
function main(memory)
  memory.list = memory.list or {{n = 0}, {n = 10}}
  memory.current = memory.current or memory.list[2]
  memory.current.n = memory.current.n + 1
  print(memory.list[2].n, memory.current == memory.list[2])
end
--- a doubly linked list
function main(memory)
  local node = {previous = memory.last, value = memory.last and memory.last.value + 1 or 1}
  if memory.last then memory.last.next = node else memory.first = node end
  memory.last = node
  print(memory.first.next and memory.first.next.previous == memory.first, node.value)
end
--- a queue
function main()
  local queue, sum = {}, 0
  for i = 1, 2500 do table.insert(queue, i) end
  while #queue > 0 do sum = sum + table.remove(queue, 1) end
  for i = 1, 2500 do table.insert(queue, 1, i) end
  print(sum, queue[1])
end
--- A* with a list that is scanned
local SIZE = 96
local function is_open(x, y) return x >= 1 and y >= 1 and x <= SIZE and y <= SIZE and not (x == 90 and y > 1) end
function main(memory)
  if memory.done then return end
  memory.done = true
  local open, cost, closed = {{x = 1, y = SIZE, f = 0}}, {["1," .. SIZE] = 0}, {}
  while #open > 0 do
    local best = 1
    for i, node in ipairs(open) do
      if node.f < open[best].f then best = i end
    end
    local node = table.remove(open, best)
    local key = node.x .. "," .. node.y
    if node.x == SIZE and node.y == SIZE then return print(cost[key]) end
    closed[key] = true
    for _, step in ipairs{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} do
      local x, y = node.x + step[1], node.y + step[2]
      local other = x .. "," .. y
      if is_open(x, y) and not closed[other] and cost[key] + 1 < (cost[other] or math.huge) then
        cost[other] = cost[key] + 1
        table.insert(open, {x = x, y = y, f = cost[other] + math.sqrt((SIZE - x) ^ 2 + (SIZE - y) ^ 2)})
      end
    end
  end
end
--- A* with a list that is sorted
function main(memory)
  if memory.done then return end
  memory.done = true
  local size, open, seen = 96, {{x = 1, y = 1, g = 0}}, {[97] = true}
  while #open > 0 do
    table.sort(open, function(a, b) return a.g < b.g end)
    local node = table.remove(open, 1)
    if node.x == size and node.y == size then return print(node.g) end
    for _, step in ipairs{{1, 0}, {0, 1}} do
      local x, y = node.x + step[1], node.y + step[2]
      if x <= size and y <= size and not seen[y * size + x] then
        seen[y * size + x] = true
        open[#open + 1] = {x = x, y = y, g = node.g + 1}
      end
    end
  end
end
--- A* with a set of nodes
function main(memory)
  if memory.done then return end
  memory.done = true
  local size, grid = 96, {}
  for y = 1, size do grid[y] = {} for x = 1, size do grid[y][x] = {x = x, y = y} end end
  local open, cost = {[grid[1][1]] = true}, {[grid[1][1]] = 0}
  while next(open) do
    local best
    for node in pairs(open) do
      if not best or cost[node] < cost[best] then best = node end
    end
    open[best] = nil
    for _, other in pairs{grid[best.y][best.x + 1], grid[best.y + 1] and grid[best.y + 1][best.x]} do
      if not cost[other] then cost[other], open[other] = cost[best] + 1, true end
    end
  end
  print(cost[grid[size][size]])
end
--- word counts
function main()
  local counts, words = {}, {}
  for word in ("the cat and the hat and the bat"):gmatch("%a+") do counts[word] = (counts[word] or 0) + 1 end
  for word in pairs(counts) do words[#words + 1] = word end
  table.sort(words, function(a, b) return counts[a] > counts[b] or counts[a] == counts[b] and a < b end)
  print(table.concat(words, " "))
end
--- commands
function main() print(("spawn guard 12 7 patrol"):match("(%w+)%s+(%w+)%s+(%d+)%s+(%d+)%s+(%w+)")) end
--- trimming and splitting
function main()
  local count = 0
  for _ in ("12,34;"):rep(100):gmatch("(%d+),(%d+);") do count = count + 1 end
  print(count, #(" x"):rep(400):match("^%s*(.-)%s*$"), ("a,,b"):gsub("[^,]*", "<%0>"))
end
--- templates
function main()
  print((("$name is $age"):gsub("%$(%w+)", {name = "Ann", age = 7})), (("one two"):gsub("(%a)(%a*)", function(a, b) return a:upper() .. b end)))
  print(("f(a(b))c"):match("%b()"), ("THE (quick) fox"):find("%f[%a]%l+"), ("a.b"):find(".", 1, true), ("abc"):match("()b()"))
end
--- formatting
function main() print(("%5.2f|%-5d|%03x|%s|%q|%g"):format(math.pi, 42, 255, true, "a\"b", 1e20), 1e15, 10 // 3, 7 / 2, -7 % 3, 2 ^ 53, "10" + 5, "2" ^ 3) end
--- letters
function main()
  local text, shifted = "Hello", {}
  for i = 1, #text do shifted[i] = string.char(text:byte(i) + 1) end
  print(table.concat(shifted), text:reverse(), text:sub(-3), text:rep(2, "-"), utf8.len("héllo"), utf8.char(233), tonumber("ff", 16))
end
--- a long text
local HELP = ("x"):rep(30000)
function main()
  local sum, count = 0, 0
  for i = 1, 400000 do if i % 2 == 0 then sum = sum + i end end
  for i = 1, #HELP do if HELP:sub(i, i) == "x" then count = count + 1 end end
  print(sum, count)
end
--- building a text
function main() local text = "" for i = 1, 5000 do text = text .. i .. "," end print(#text) end
--- powers
function main()
  for _, x in ipairs{27 ^ (1 / 3), 8 ^ (1 / 3), 16 ^ 0.25, 4 ^ 1.5, 9 ^ 1.5, 100 ^ 1.5, 81 ^ 0.25, 10000 ^ 0.25, 1000 ^ (1 / 3),
                     math.log(8, 2), math.log(1000, 10), math.log(125, 5), math.log(math.exp(3)), (-2) ^ 3, 10 ^ -3 * 1000} do
    print(math.floor(x), ("%a"):format(x))
  end
end
--- angles
function main()
  print(math.sin(math.pi / 2), math.cos(math.pi), math.sin(math.pi), math.tan(math.pi / 4), math.deg(math.acos(0.5)), math.deg(math.asin(0.5)))
  for _, way in ipairs{{1, 1}, {1, -1}, {-1, 1}, {0, -1}, {1, 0}} do print(math.floor(math.atan(way[1], way[2]) / (math.pi / 4))) end
end
--- varargs
local function sum(...) local total = 0 for _, v in ipairs{...} do total = total + v end return total, select("#", ...) end
function main() print(sum(table.unpack{1, 2, 3})) print(table.pack(1, nil).n, select(-1, 4, 5), math.max(table.unpack{3, 9, 2})) end
--- closures and iterators
local function range(n) local i = 0 return function() i = i + 1 if i <= n then return i end end end
function main() local total = 0 for i in range(4) do total = total + i end for k, v in next, {7} do print(k, v, total) end end
--- errors
function main()
  local _, problem = pcall(error, {code = 3})
  print(problem.code, select(2, pcall(assert, false, "no")), xpcall(error, function(e) return "got " .. e end, "it", 0))
end
--- goto and bits
function main() for i = 1, 3 do if i == 2 then goto continue end print(i << 2 | 1, ~i & 7) ::continue:: end end
--- the game of life
function main(memory)
  local alive, counts, born = memory.alive or {[11] = true, [12] = true, [13] = true}, {}, {}
  for cell in pairs(alive) do for _, step in ipairs{-11, -10, -9, -1, 1, 9, 10, 11} do counts[cell + step] = (counts[cell + step] or 0) + 1 end end
  for cell, count in pairs(counts) do born[cell] = (count == 3 or count == 2 and alive[cell]) or nil end
  memory.alive = born
  print(born[2], born[11], born[12])
end
--- a deep copy
local DEFAULTS = {speed = 1, bag = {"map"}}
local function copy(t) local c = {} for k, v in pairs(t) do c[k] = type(v) == "table" and copy(v) or v end return c end
function main(memory)
  memory.own = memory.own or copy(DEFAULTS)
  table.insert(memory.own.bag, "coin")
  print(table.concat(memory.own.bag, " "), #DEFAULTS.bag, table.concat(table.move(DEFAULTS.bag, 1, 1, 2, {"x"})))
end
