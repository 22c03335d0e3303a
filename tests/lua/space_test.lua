-- Attraction, the queries and trails, as a scene sees them.
local check = require "check"

local function wrapping() return World({ bounds = { V(0, 0), V(100, 50) }, edges = "wrap" }) end

check.test("a planet returns after Kepler's period", function()
  local world = World({ attraction = 4 * math.pi ^ 2 })
  Body(world, { fixed = true, radius = 0.01 })
  local planet = Body(world, { location = V(4, 0), velocity = V(0, math.pi), radius = 0.01 })
  for _ = 1, 8000 do world:step(0.001) end
  check.near(planet.location, V(4, 0), 1e-4)
end)

check.test("attraction and softening are fields, and are checked", function()
  local world = World()
  check.equal(world.attraction, 0)
  check.equal(world.softening, 0)
  local body = Body(world, { solid = false })
  Body(world, { location = V(3, 0), solid = false })
  world.attraction, world.softening = -125, 4
  world:step(1)
  check.near(body.velocity, V(-3, 0))
  check.fails(function() world.softening = -1 end, "softening", "not negative")
  check.fails(function() World({ attraction = 0 / 0 }) end, "attraction", "NaN")
  check.fails(function() World({ atraction = 1 }) end, "did you mean 'attraction'")
end)

check.test("offset takes the shortest way", function()
  check.equal(World():offset(V(1, 2), V(99, 49)), V(98, 47))
  check.equal(wrapping():offset(V(1, 2), V(99, 49)), V(-2, -3))
  check.equal(wrapping():offset(V(1, 2), V(1003, -499)), V(2, -1))
  check.fails(function() World():offset(V.zero, 1) end, "offset's to", "a V")
  check.fails(function() World():offset(V(0 / 0, 0), V.zero) end, "offset's from", "finite")
end)

check.test("near lists the same objects in order of creation, across seams", function()
  local world = wrapping()
  local far, first = Body(world, { location = V(50, 25) }), Body(world, { location = V(98, 47) })
  world:spawn(1, function() return { location = V(1, 1) } end)
  local found = world:near(V(1, 1), 5)
  check.equal(#found, 2)
  check.equal(found[1], first)
  check.equal(found[2], world:near(V(1, 1), 0)[1])
  check.equal(world:near(V.zero, math.huge)[1], far)
  check.equal(#World():near(V.zero, 1), 0)
  check.fails(function() world:near(V.zero) end, "near's radius", "a number")
  check.fails(function() world:near(V.zero, -1) end, "radius", "not negative")
  check.fails(function() world:near(first, 1) end, "near's location", "a V")
  check.fails(function() world.near(V.zero, 1) end, "colon")
end)

check.test("crowd equals a loop over near", function()
  local world = wrapping()
  world:spawn(300, function() return { location = V.rand() * V(100, 50), velocity = V.rand() } end)
  for body in world:bodies() do
    local others, ways, velocities, push = 0, V.zero, V.zero, V.zero
    for _, other in ipairs(world:near(body.location, 15)) do
      local way = world:offset(body.location, other.location)
      if other ~= body then
        others, ways, velocities = others + 1, ways + way, velocities + other.velocity
        push = push - way / way:magnitude_squared()
      end
    end
    local count, offset, velocity, away = body:crowd(15)
    check.equal(count, others)
    local miss = offset:distance(ways / others) + velocity:distance(velocities / others)
    check.near(miss + away:distance(push), 0, 1e-12)
  end
end)

check.test("a crowd of none, or at one point, steers nowhere", function()
  local world = World()
  local body = Body(world, { velocity = V(1, 2) })
  local function sums() return ("%s %s %s %s"):format(body:crowd(5)) end
  check.equal(sums(), "0 V(0, 0) V(1, 2) V(0, 0)")
  Body(world)
  check.equal(sums(), "1 V(0, 0) V(0, 0) V(0, 0)")
  check.fails(function() body:crowd(-1) end, "radius", "not negative")
  body:remove()
  check.fails(sums, "removed")
end)

check.test("near equals brute force from update methods that teleport, breed and die", function()
  local world, compared = wrapping(), 0
  local Cell = class("Cell", Body)
  local function breed() Cell(world, { location = V.rand() * 100, velocity = V.rand() * 9 }) end
  function Cell:update()
    local found, count = world:near(self.location, 8), 0
    for body in world:bodies() do
      if world:offset(self.location, body.location):magnitude() <= 8 then
        count = count + 1
        check.equal(found[count], body)
      end
    end
    check.equal(#found, count)
    compared = compared + count
    random.pick(found).location = V.rand() * 100
    if random() < 0.2 then breed(random.pick(found):remove()) end
  end
  for _ = 1, 150 do breed() end
  for _ = 1, 5 do world:step(0.1) end
  assert(compared > 2000)
end)

check.test("a ray gives the first member and a hit", function()
  local world = World()
  local eye = Body(world, { radius = 1 })
  local ball = Body(world, { location = V(10, 0), radius = 2, solid = false })
  local wall = Wall(world, { from = V(15, -5), to = V(15, 5) })
  local function cast(options) return world:raycast(V.zero, V(20, 0), options) end
  world:step(2)
  check.equal(cast(), eye)
  local member, hit = cast({ ignore = eye, radius = 3 })
  check.equal(member, ball)
  check.near(hit.location, V(8, 0))
  check.near(hit.normal, V(-1, 0))
  for name, value in pairs({ distance = 5, fraction = 0.25, time = 2, impulse = 0 }) do
    check.equal(hit[name], value)
  end
  check.equal(cast({ ignore = { eye, ball } }), wall)
  check.equal(cast({ ignore = { eye, ball, wall } }), nil)
  check.equal(cast({ ignore = Body(World()) }), eye)
  eye:remove()
  check.equal(cast({ ignore = eye }), ball)
  check.fails(function() cast({ raduis = 1 }) end, "did you mean 'radius'")
  check.fails(function() cast({ radius = -1 }) end, "radius", "not negative")
  check.fails(function() cast({ ignore = { 1 } }) end, "a body, a wall or a list")
  check.fails(function() cast(ball) end, "{ ignore = body }")
  check.fails(function() cast(3) end, "options", "a table")
  check.fails(function() world:raycast(V.zero, V(1 / 0, 0)) end, "end", "finite")
end)

check.test("a ray neither wraps nor meets the world's edge", function()
  for _, edges in ipairs({ "wrap", "bounce" }) do
    local world = wrapping()
    world.edges = edges
    Body(world, { location = V(5, 25) })
    check.equal(world:raycast(V(90, 25), V(120, 25)), nil)
  end
end)

check.test("a trail is a whole number of ticks", function()
  local world = World()
  local body = Body(world, { trail = 30.0 })
  check.equal(tostring(body.trail), "30")
  check.equal(tostring(Body(world).trail), "0")
  for _, bad in ipairs({ -1, 2.5, 1e6 + 1, 1e300, 0 / 0 }) do
    check.fails(function() body.trail = bad end, "trail", "from 0 to 1,000,000")
  end
  check.fails(function() Body(world, { trail = true }) end, "trail", "a number")
  check.equal(body.trail, 30)
end)
