-- Lasting contact on curved chains, on felt and in liquids.
local check = require "check"

local G, RADIUS = 9.8, 0.1

local function run(world, time, after_step)
  for _ = 1, time * 60 do
    world:step(1 / 60)
    if after_step then after_step() end
  end
end

local function ball(world, location, options)
  options.location, options.radius = location, RADIUS
  return Body(world, options)
end

local function ring(world, radius, pieces, friction)
  local points = {}
  for i = 0, pieces do points[i + 1] = V.from_angle(2 * math.pi * (i % pieces) / pieces, radius) end
  Wall(world, { points = points, friction = friction })
end

local function floored()
  local world = World({ gravity = V(0, -G) })
  Wall(world, { from = V(-50, 0), to = V(50, 0) })
  return world
end

local function check_quiet(world)
  local hits = world.hit_count
  run(world, 1)
  check.equal(world.hit_count, hits)
  check.near(world:kinetic_energy(), 0, 1e-9)
end

check.test("a ball swings on in a finely made bowl, and gains no energy", function()
  for _, friction in ipairs({ 0, 0.5 }) do
    local world = World({ gravity = V(0, -G) })
    ring(world, 2, 1024, friction)
    local body = ball(world, V.from_angle(1.25 * math.pi, 1.88), { restitution = 0.5 })
    local function energy() return world:kinetic_energy() + G * (body.location.y + 1.9) end
    local first = energy()
    run(world, 10, function() assert(energy() < 1.01 * first, "it gained energy") end)
    assert(energy() > 0.8 * first, "it lost its swing")
  end
end)

check.test("a ball that laps a ring many times a second loses only what the joints take", function()
  local world, pieces, speed = World({ gravity = V(0, -G) }), 200, 300
  ring(world, 1, pieces, 0)
  local body = ball(world, V(0, -0.8998), { velocity = V(speed, 0), restitution = 0 })
  run(world, 1, function() assert(body.location:length() < 0.91, "it left the ring") end)
  -- Each joint leaves the cosine of its angle.
  local expected = 1 / (1 / speed + math.pi / pieces / 0.9)
  check.near(body.velocity:length(), expected, 0.1 * expected)
end)

check.test("felt holds a row against a push weaker than its friction on them all", function()
  local world = World()
  Zone(world, { friction = 0.5 })
  local first, second = ball(world, V.zero, {}), ball(world, V(2 * RADIUS, 0), {})
  function first:update() self:apply_force(V(0.8, 0)) end
  run(world, 2)
  local place = second.location
  run(world, 5)
  check.near(second.location, place, 1e-6)
end)

check.test("felt holds a ball on a slope, or slows its slide by its friction", function()
  local down = V.from_angle(-math.rad(20))
  for _, friction in ipairs({ 4, 2 }) do
    local world = World({ gravity = V(0, -G) })
    Zone(world, { friction = friction })
    Wall(world, { from = -down, to = down * 50 })
    local body = ball(world, V(-down.y, down.x) * RADIUS, { restitution = 0.5 })
    run(world, 1)
    local before = body.velocity
    run(world, 1)
    check.near(body.velocity - before, down * math.max(-G * down.y - friction, 0), 1e-3)
    check.equal(body.velocity:length() < 1e-9, friction == 4)
  end
end)

check.test("felt stops a ball that lies on a floor, and its spin", function()
  local world = floored()
  Zone(world, { friction = 1 })
  local body = ball(world, V(0, RADIUS), { velocity = V(2, 0), spin = 5 })
  run(world, 3)
  check.near(body.location, V(2, RADIUS), 1e-3)
  check.equal(body.spin, 0)
  check_quiet(world)
end)

check.test("elastic balls come to rest in a liquid", function()
  for _, count in ipairs({ 1, 30 }) do
    local world = World({ gravity = V(0, -G), edges = "bounce", bounds = { V.zero, V(1.5, 9) } })
    Zone(world, { damping = 2 })
    for i = 1, count do
      ball(world, V(0.15 + i % 6 * 0.22 + random(0.01), 0.3 + i // 6 * 0.22), {})
    end
    run(world, 25)
    assert(world.hit_count < 1000 * count, "they rattled for long")
    check_quiet(world)
  end
end)

check.test("elastic balls come to rest on inelastic ones", function()
  local world = floored()
  for i = 1, 4 do ball(world, V(0, i), { restitution = i > 2 and 1 or 0.5 }) end
  run(world, 20)
  check_quiet(world)
end)
