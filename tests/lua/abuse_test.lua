-- Odd uses of worlds and members, each of which once did harm.
local check = require "check"

check.test("a world steps again after its step died with a coroutine", function()
  for _, stop in ipairs({ error, coroutine.yield }) do
    local world = World()
    local body = Body(world, { update = function() stop() end })
    local dead = coroutine.create(world.step)
    assert(not coroutine.resume(dead, world, 1))
    function body.update()
      coroutine.close(dead)
      check.fails(function() world:step(1) end, "that it is running")
    end
    world:step(1)
    check.equal(world.time, 1)
  end
end)

check.test("a coroutine cannot step the world whose method resumed it", function()
  local world = World()
  Body(world, { update = coroutine.wrap(function() world:step(1) end) })
  check.fails(coroutine.wrap(function() world:step(1) end), "that it is running")
end)

check.test("a metatable cannot pass one kind's options for another's", function()
  local world = World()
  local metatable = getmetatable(class("Disguised", Body)(world))
  local wall = Wall(world, { from = V.zero, to = V.one })
  local function disguised() return setmetatable({}, metatable) end
  metatable.kind = getmetatable(wall).kind
  check.fails(function() Wall.init(disguised(), world, { mass = 1 }) end, "needs self")
  metatable.kind = getmetatable(world).kind
  check.fails(function() World.init(disguised(), { color = "red" }) end, "needs self")
end)

check.test("a method among the options must be a function", function()
  local world = World()
  check.fails(function() Zone(world, { force = V(0, 1) }) end, "force must be a function")
  check.fails(function() world:spawn(1, function() return { on_hit = 5 } end) end, "on_hit must be")
  check.equal(world.body_count, 0)
  check.equal(Body(world, { on_hit = false }).on_hit, false)
  local Wind = class("Wind", Zone)
  Wind.force = 1
  check.equal(Wind(world, { force = 2 }).force, 2)
end)

check.test("a ray does not overlook what it was told to ignore", function()
  local world = World()
  local body = Body(world)
  for _, ignore in ipairs({ { ball = body }, { [body] = true } }) do
    check.fails(function() world:raycast(V(-9, 0), V(9, 0), { ignore = ignore }) end, "a list")
  end
  check.equal(world:raycast(V(-9, 0), V(9, 0), { ignore = {} }), body)
end)

check.test("a sum that overflows both ways is an error, not NaN", function()
  local world = World()
  Body(world, { velocity = V(1e308, 0), mass = 10 })
  Body(world, { velocity = V(-1e308, 0), mass = 10 })
  check.fails(function() world:momentum() end, "the momentum is too large")
end)

check.test("a ray and a wall too far apart to subtract give no hit of NaN", function()
  local world = World()
  Wall(world, { from = V(1.7e308, 9), to = V(0, 9) })
  local _, hit = world:raycast(V(-1e308, 0), V(0, 1e40))
  assert(not hit or hit.location:magnitude() < math.huge)
end)
