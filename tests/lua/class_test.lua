local check = require "check"

check.test("instances, inheritance and calling up", function()
  local Animal = class("Animal")
  function Animal:init(name) self.name = name end
  function Animal:describe() return self.name end
  local Dog = class("Dog", Animal)
  function Dog:describe() return Animal.describe(self) .. " barks" end
  local dog = Dog("Rex")
  check.equal(dog:describe(), "Rex barks")
  check.equal(dog.class, Dog)
  check.equal(dog.unset, nil)
  assert(dog:is_a(Dog) and dog:is_a(Animal) and not Animal():is_a(Dog) and not dog:is_a(Body))
  check.equal(tostring(Dog), "class Dog")
end)

check.test("later changes reach subclasses and living objects", function()
  local Base = class("Base")
  local Middle = class("Middle", Base)
  local object = class("Leaf", Middle)()
  Base.size = 1
  check.equal(object.size, 1)
  Middle.size, Base.size = false, 3
  check.equal(object.size, false)
  Middle.size = nil
  check.equal(object.size, 3)
  check.equal(class("Base"), Base)
  class("Middle", class("Other"))
  check.equal(object.size, nil)
end)

check.test("metamethods are inherited", function()
  local Amount = class("Amount")
  local Coin = class("Coin", Amount)
  function Amount:init(value) self.value = value end
  function Amount:__add(other) return self.class(self.value + other.value) end
  function Amount:__eq(other) return self.value == other.value end
  function Amount:__tostring() return "$" .. self.value end
  check.equal(Coin(1) + Coin(2), Coin(3))
  check.equal(tostring(Coin(4)), "$4")
end)

check.test("an author's accessors get only the names that the class lacks", function()
  for _, Class in ipairs({ class("Plain"), class("Member", Body) }) do
    local written = {}
    Class.known = 1
    function Class:__index(key) return key .. "?" end
    function Class:__newindex(key, value) written[key] = value end
    local object = Class(World())
    object.other = 2
    check.equal(object.known, 1)
    check.equal(object.other, "other?")
    check.equal(written.other, 2)
  end
end)

check.test("mistakes", function()
  local Parent = class("Parent")
  local Child = class("Child", Parent)
  check.fails(function() class(Parent) end, "name")
  check.fails(function() class("Orphan", nil) end, "parent", "nil")
  check.fails(function() class("Orphan", Parent()) end, "a class")
  check.fails(function() class("Parent", Child) end, "itself")
  check.fails(function() Child().is_a(Parent) end, "colon")
  check.fails(function() Child():is_a("Parent") end, "a class")
end)

local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end

check.test("__concat may call deeply after a collection", function()
  local Chain = class("Chain")
  function Chain.__concat(_, rest) return depth(300) + (tonumber(rest) or 0) end
  local link = Chain()
  collectgarbage()
  check.equal(link .. link .. link, 600)
end)

check.test("__concat may move the stack, of a coroutine too", function()
  local Link = class("Link")
  function Link:init(action) self.action = action end
  function Link.__concat(a, b) return type(a) == "table" and a.action() .. b or a .. b.action() end
  local deep = Link(function() return depth(20000) end)
  local nested = Link(function() return "(" .. deep .. ")" end)
  local shrinking = Link(function() return collectgarbage() end)
  local failing = Link(function() error("after " .. deep) end)
  local function try()
    check.equal("<" .. deep .. "|" .. nested .. ">", "<20000|(20000)>")
    depth(20000)
    check.equal("<" .. shrinking .. "|" .. shrinking .. ">", "<0|0>")
    check.fails(function() return "<" .. failing .. ">" end, "after 20000")
  end
  try()
  coroutine.wrap(try)()
  local yielding = Link(function() return depth(500) + coroutine.yield() end)
  local resume = coroutine.wrap(function() return "<" .. deep .. yielding .. ">" end)
  resume()
  check.equal(resume(1), "<20000501>")
end)

check.test("a vector joins text at any depth of a coroutine", function()
  local function join(n) return n == 0 and "<" .. V(1, 2) .. ">" or (join(n - 1)) end
  for n = 0, 100 do check.equal(coroutine.wrap(join)(n), "<" .. tostring(V(1, 2)) .. ">") end
end)

check.test("worlds and members cannot be made weak, and other objects can", function()
  for _, parent in ipairs({ World, Body }) do
    check.fails(function() class("Weak", parent).__mode = "v" end, "Weak cannot have a __mode")
  end
  local Cache = class("Cache")
  Cache.__mode = "v"
  local cache = Cache()
  cache.item = {}
  collectgarbage()
  check.equal(cache.item, nil)
  check.fails(function() class("Cache", World) end, "Cache cannot have a __mode")
end)
