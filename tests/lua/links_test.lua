-- Spring and Rod, as a scene sees them.
local check = require "check"

local function pair()
  local world = World()
  return world, Body(world, { radius = 0.1 }), Body(world, { location = V(3, 4), radius = 0.1 })
end

local function each_kind(test)
  return function()
    test(Rod, function(world, a, b) return Rod(world, { a = a, b = b }) end)
    test(Spring, function(world, a, b) return Spring(world, { a = a, b = b, stiffness = 2 }) end)
  end
end

check.test("links have their defaults, and every option is a field", function()
  local world, a, b = pair()
  local spring, rod = Spring(world, { a = a, b = b, stiffness = 2 }), Rod(world, { a = a, b = b })
  check.equal(spring.stiffness, 2)
  check.equal(spring.damping, 0)
  check.equal(rod.slack, false)
  spring.stiffness, spring.damping, rod.slack = 7, 0.5, true
  check.equal(spring.stiffness, 7)
  check.equal(spring.damping, 0.5)
  check.equal(rod.slack, true)
  for _, link in ipairs({ spring, rod }) do
    check.equal(link.length, 5)
    check.equal(link.world, world)
    check.equal(link.draggable, false)
    link.length, link.color = 0, "red"
    check.equal(link.length, 0)
    check.equal(link.color, "red")
    link.length = nil
    check.equal(link.length, 5)
  end
end)

check.test("an end is the same body or a pivot, and can be tied anew", each_kind(function(_, join)
  local world, a, b = pair()
  local link = join(world, a, V(0, 2))
  check.equal(link.a, a)
  check.equal(link.b, V(0, 2))
  link.b = b
  link.a = V(1, 1)
  check.equal(link.a, V(1, 1))
  check.equal(link.b, b)
  check.equal(link.length, 2)
  a:remove()
  check.equal(link.removed, false)
  b:remove()
  check.equal(link.removed, true)
end))

check.test("a spawned body stays the same value at a link's end", each_kind(function(_, join)
  local world = World()
  world:spawn(2, function(i) return { location = V(100 * i, 0) } end)
  local next_body = world:bodies()
  local link = join(world, next_body(), next_body())
  link.a.name = "first"
  collectgarbage()
  check.equal(link.a, world:bodies()())
  check.equal(link.a.name, "first")
  check.equal(link.b.location, V(200, 0))
end))

check.test("a bad end is an error that changes nothing", each_kind(function(Kind, join)
  local world, a, b = pair()
  local gone, link = Body(world), join(world, a, b)
  gone:remove()
  for _, case in ipairs({
    { Body(World()), "another world" },
    { gone, "removed" },
    { 3, "b must be a body" },
    { { x = 1, y = 2 }, "not a table" },
    { Zone(world), "not a Zone" },
    { link, "b must be a body" },
    { world, "not a World" },
    { V(0, 0 / 0), "b must be finite" },
    { V(math.huge, math.huge), "b must be finite" },
    { a, "itself" },
  }) do
    check.fails(function() join(world, a, case[1]) end, case[2])
    check.fails(function() link.b = case[1] end, case[2])
  end
  check.fails(function() link.b = nil end, "b must be a body", "not nil")
  check.fails(function() join(world, a) end, "needs b")
  check.fails(function() join(world, nil, b) end, "needs a:")
  check.fails(function() join(world, V(0, 0), V(1, 0)) end, "two pivots")
  check.fails(function() Kind({ a = a, b = b }) end, "made in a world")
  check.fails(function() Kind(world, { a = a, b = b, lenght = 1 }) end, "did you mean 'length'")
  for _, length in ipairs({ -1, 0 / 0, math.huge, "long" }) do
    check.fails(function() link.length = length end, "length must be")
  end
  check.equal(link.b, b)
  check.equal(link.length, 5)
end))

check.test("each kind refuses bad values and the other's options", function()
  local world, a, b = pair()
  local spring = Spring(world, { a = a, b = b, stiffness = 1 })
  check.fails(function() Spring(world, { a = a, b = b }) end, "needs a finite stiffness")
  for _, stiffness in ipairs({ -1, 0 / 0, math.huge, true }) do
    check.fails(function() spring.stiffness = stiffness end, "stiffness")
  end
  check.fails(function() spring.stiffness = nil end, "stiffness")
  check.fails(function() spring.damping = -1 end, "damping")
  check.fails(function() Spring(world, { a = a, b = b, stiffness = 1, slack = true }) end, "slack")
  check.fails(function() Rod(world, { a = a, b = b, stiffness = 1 }) end, "stiffness")
  check.fails(function() Rod(world, { a = a, b = b, slack = 1 }) end, "true or false")
  check.equal(spring.stiffness, 1)
end)

check.test("a removed link never shows another's data", each_kind(function(_, join)
  local world, a, b = pair()
  local old = join(world, a, b)
  a:remove()
  local new = join(world, b, V(0, 0))
  old:remove()
  a:remove()
  check.equal(new.removed, false)
  check.equal(old.removed, true)
  check.fails(function() return old.a end, "removed")
  check.fails(function() old.length = 1 end, "removed")
  check.fails(function() old:draw() end, "removed")
  new:remove()
  check.equal(b.removed, false)
end))

check.test("a link's object lives as long as the link", each_kind(function(_, join)
  local world, a, b = pair()
  local weak = setmetatable({}, { __mode = "k" })
  local function living()
    collectgarbage()
    local count = 0
    for _ in pairs(weak) do count = count + 1 end
    return count
  end
  for _ = 1, 10 do
    weak[join(world, a, b)], weak[join(world, V(9, 9), b)] = true, true
  end
  check.equal(living(), 20)
  a:remove()
  check.equal(living(), 10)
  b:remove()
  check.equal(living(), 0)
end))

check.test("subclasses have defaults, options, update and draw", function()
  local Thread = class("Thread", Spring)
  Thread.stiffness, Thread.life = 3, 2
  local drawn = 0
  function Thread:update(dt)
    self.life = self.life - dt
    if self.life <= 0 then self.a:remove() end
  end
  function Thread:draw()
    drawn = drawn + 1
    Spring.draw(self)
  end
  local world, a, b = pair()
  local first, second = Thread(world, { a = a, b = b, life = 1 }), Thread(world, { a = a, b = b })
  check.equal(first.stiffness, 3)
  check.equal(first:is_a(Spring), true)
  world:draw()
  world:step(1)
  world:draw()
  check.equal(drawn, 2)
  check.equal(second.life, 2) -- it went with the body before its turn
  check.equal(second.removed, true)
end)

check.test("links are drawn over walls and under bodies", function()
  local world, order = World(), {}
  local function noting(name, options)
    options.draw = function() order[#order + 1] = name end
    return options
  end
  local body = Body(world, noting("body", {}))
  Rod(world, noting("rod", { a = body, b = V(1, 0) }))
  Spring(world, noting("spring", { a = body, b = V(1, 0), stiffness = 1 }))
  Wall(world, noting("wall", { size = V(99, 99) }))
  Zone(world, noting("zone", {}))
  world:draw()
  check.equal(table.concat(order, " "), "zone wall spring rod body")
end)

check.test("a zone's force can read a link as it is now", function()
  local world, a, b = pair()
  local spring = Spring(world, { a = a, b = V(0, 1), length = 2, stiffness = 0 })
  Zone(world, { force = function(_, body) return (spring.b - body.location) * spring.length end })
  Zone(world, { force = function(_, body) return body == spring.a and V(1, 0) or nil end })
  world:spawn(300, function() return { solid = false } end)
  a.solid = false
  world:step(1)
  check.near(a.velocity, V(1, 2))
  check.near(b.velocity, V(-6, -6))
  spring.b, spring.length = b.location + V(1, 0), 6
  world:step(1)
  check.near(b.velocity, V(0, -6))
end)
