-- Impacts and on_hit, as a scene sees them.
local check = require "check"

local STEPS = { 1 / 60, 1 / 7, 0.9 }

local function run(world, time, dt)
  for _ = 1, math.ceil(time / dt) do world:step(dt) end
end

local function ball(world, x, speed, options)
  local body = Body(world, { location = V(x, 0), velocity = V(speed, 0), radius = 0.5 })
  for name, value in pairs(options or {}) do body[name] = value end
  return body
end

-- Returns a list of calls, and an on_hit that fills it.
local function recorder()
  local calls = {}
  return calls, function(self, other, hit)
    hit.self, hit.other = self, other
    calls[#calls + 1] = hit
  end
end

check.test("both bodies hear of an impact, each with the normal towards itself", function()
  for _, dt in ipairs(STEPS) do
    local world, calls, on_hit = World(), recorder()
    local left = ball(world, -2, 2, { on_hit = on_hit })
    local right = ball(world, 2, -1, { on_hit = on_hit })
    run(world, 2, dt)
    check.equal(#calls, 2)
    check.equal(world.hit_count, 1)
    check.equal(math.type(world.hit_count), "integer")
    check.equal(calls[1].self, calls[2].other)
    for _, hit in ipairs(calls) do
      check.equal(hit.other, hit.self == left and right or left)
      check.near(hit.normal, V(hit.self == left and -1 or 1, 0))
      check.near(hit.time, 1)
      check.near(hit.location, V(0.5, 0))
      check.near(hit.impulse, 3)
    end
  end
end)

check.test("a wall hears of a spawned body, and a moving wall does work", function()
  local world, calls, on_hit = World(), recorder()
  local wall = Wall(world, { from = V(3, -1), to = V(3, 1), velocity = V(-1, 0), on_hit = on_hit })
  world:spawn(1, function() return { radius = 1, mass = 3 } end)
  world:step(3)
  check.equal(#calls, 1)
  check.equal(calls[1].self, wall)
  check.equal(calls[1].other, world:bodies()())
  check.near(calls[1].normal, V(1, 0))
  check.near(calls[1].impulse, 6)
  check.near(calls[1].other.velocity, V(-2, 0))
end)

check.test("the edge is nil, and hits come in time order among a zone's events", function()
  local world = World({ edges = "bounce", bounds = { V(-2, -2), V(2, 2) } })
  local order, calls, on_hit = {}, recorder()
  local Ball = class("Ball", Body)
  Ball(world, { velocity = V(1, 0), radius = 0.5 })
  Zone(world, { location = V(-1, 0), radius = 0.1, on_enter = function() order[1] = #calls end })
  Ball.on_hit = on_hit
  world:step(4.6)
  check.equal(#calls, 2)
  check.equal(order[1], 1)
  check.equal(calls[1].other or calls[2].other, nil)
  check.near(calls[1].location, V(2, 0))
  check.near(calls[1].normal, V(-1, 0))
  check.near(calls[2].time, 4.5)
end)

check.test("hits that involve a removed member are dropped", function()
  local world, count = World(), 0
  local function break_brick(_, brick)
    count = count + 1
    brick:remove()
  end
  ball(world, 0, 1, { on_hit = break_brick })
  for x = -1, 1, 2 do
    Wall(world, { from = V(x, -1), to = V(x, 1), on_hit = function() error("removed") end })
  end
  world:step(10)
  check.equal(world.hit_count, 10)
  check.equal(count, 2)
end)

check.test("a body that is not solid passes through bodies, but not walls", function()
  local world = World()
  local ghost, other = ball(world, 0, 1, { solid = false }), ball(world, 2, 0)
  Wall(world, { location = V.zero, size = V(9, 9) })
  world:step(5)
  check.near(ghost.location, V(3, 0))
  check.equal(other.velocity, V.zero)
end)

check.test("one ball strikes five that touch, and only the last leaves", function()
  for _, dt in ipairs(STEPS) do
    local world, row = World(), {}
    for _, place in ipairs({ 3, 5, 1, 4, 2 }) do row[place] = ball(world, place, 0) end
    row[0] = ball(world, -1, 1)
    run(world, 2, dt)
    for place = 0, 5 do check.near(row[place].velocity, V(place == 5 and 1 or 0, 0)) end
  end
end)

check.test("a wall and two balls count the digits of pi", function()
  for _, dt in ipairs(STEPS) do
    for power, digits in ipairs({ 3, 31, 314, 3141, 31415, 314159 }) do
      local world = World()
      Wall(world, { from = V(0, -1), to = V(0, 1) })
      ball(world, 2, 0)
      ball(world, 4, -1, { mass = 100 ^ (power - 1) })
      run(world, 60, dt)
      check.equal(world.hit_count, digits)
    end
  end
end)

check.test("an elastic gas keeps its energy and stays in", function()
  for _, gravity in ipairs({ V.zero, V(0, 3) }) do
    local world = World({ edges = "bounce", bounds = { V(0, 0), V(11, 11) }, gravity = gravity })
    world:spawn(100, function(i)
      local location = V((i - 1) % 10 + 1, (i - 1) // 10 + 1)
      return { location = location, velocity = V.from_angle(random(7), 5), radius = 0.3 }
    end)
    local function energy()
      local sum = world:kinetic_energy()
      for body in world:bodies() do sum = sum + gravity:dot(V(0, 11) - body.location) end
      return sum
    end
    local before = energy()
    run(world, 5, 1 / 60)
    check.near(energy() / before, 1, 1e-10)
    assert(world.hit_count > 1000)
    for body in world:bodies() do
      check.near(body.location.x, 5.5, 5.2 + 1e-9)
      check.near(body.location.y, 5.5, 5.2 + 1e-9)
    end
  end
end)

check.test("a dropped ball keeps 0.8 of its speed at each bounce, then rests", function()
  local world, calls, on_hit = World({ gravity = V(0, -10) }), recorder()
  Wall(world, { from = V(-1, -5.5), to = V(1, -5.5), restitution = 0.8 })
  local body = ball(world, 0, 0, { on_hit = on_hit })
  run(world, 12, 1 / 60)
  for i = 1, 8 do check.near(calls[i].impulse, 18 * 0.8 ^ (i - 1), 1e-9) end
  local count = #calls
  run(world, 1, 1 / 60)
  check.equal(#calls, count)
  check.near(body.velocity, V.zero, 1e-6)
  check.near(body.location, V(0, -5), 0.05)
end)

check.test("a disc rolls down a slope at two thirds of g sin 20", function()
  local world, down = World({ gravity = V(0, -10) }), V.from_angle(math.rad(-20))
  Wall(world, { from = -down, to = down * 50, friction = 1 })
  local disc = Body(world, { location = down:perp() * 0.5, radius = 0.5 })
  run(world, 2, 1 / 60)
  local speed = 2 / 3 * 10 * math.sin(math.rad(20)) * world.time
  check.near(disc.velocity, down * speed, speed * 1e-3)
  check.near(disc.spin * 0.5, -speed, speed * 1e-3)
end)
