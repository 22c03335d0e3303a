-- Motion against closed forms.
local check = require "check"

local function drag_on(body, coefficient)
  return body.velocity * body.velocity:magnitude() * coefficient
end

local function in_zone(zone, body, gravity)
  local world = World({ gravity = gravity })
  Zone(world, zone)
  return Body(world, body), world
end

local function run(world, steps, dt)
  for _ = 1, steps do world:step(dt) end
end

check.test("a force acts before the motion, for one step", function()
  local world = World()
  local body = Body(world, { velocity = V(0, 50) })
  check.near(drag_on(body, -0.001), V(0, -2.5))
  body:apply_force(drag_on(body, -0.001))
  world:step(1)
  check.near(body.velocity, V(0, 47.5))
  check.near(body.location, V(0, 47.5))
  world:step(1)
  check.near(body.velocity, V(0, 47.5))
end)

check.test("scripted drag", function()
  local body, world = in_zone({ force = function(_, inside) return drag_on(inside, -0.01) end },
    { velocity = V(32, 24) })
  run(world, 60, 1)
  check.near(body.location:magnitude(), 265.41, 0.005)
end)

check.test("a zone's drag is exact", function()
  local body, world = in_zone({ drag_coefficient = -0.01 }, { velocity = V(32, 24) })
  run(world, 60, 1)
  check.near(body.location:magnitude(), 100 * math.log(25), 1e-9)
  check.near(body.velocity:magnitude(), 1.6, 1e-9)
end)

check.test("drag never turns a body round", function()
  for _, speed in ipairs({ 60, 1e-3, 1e3, 1e9 }) do
    local body, world = in_zone({ drag_coefficient = -0.02 }, { velocity = V(speed, 0) })
    world:step(1)
    check.near(body.velocity, V(speed / (1 + 0.02 * speed), 0), 1e-9)
  end
end)

check.test("a thin zone is crossed exactly at any dt", function()
  local speed = 1000 * math.exp(-0.25)
  local leaves_at = 10 / 1000 + (math.exp(0.25) - 1) / 250
  for _, steps in ipairs({ 1, 2, 7, 60, 1000, 10007 }) do
    local body, world = in_zone({ location = V(10.5, 0), size = V(1, 9), drag_coefficient = -0.5 },
      { velocity = V(1000, 0), mass = 2 })
    run(world, steps, 0.1 / steps)
    check.near(body.velocity, V(speed, 0), 1e-9)
    check.near(body.location, V(11 + speed * (0.1 - leaves_at), 0), 1e-9)
  end
end)

check.test("a fall follows tanh to second order, and ends at the terminal speed", function()
  local terminal = math.sqrt(2 * 10 / 0.5)
  local function fall(steps, time)
    local body, world = in_zone({ drag_coefficient = -0.5 }, { mass = 2 }, V(0, 10))
    run(world, steps, time / steps)
    return body.velocity.y
  end
  local tanh = 1 - 2 / (math.exp(20 / terminal) + 1)
  for _, steps in ipairs({ 10, 100, 1000 }) do
    check.near(fall(steps, 1), terminal * tanh, terminal / steps ^ 2)
    check.near(fall(steps, 100), terminal, 1e-9)
  end
end)

check.test("a body nears a flow and never passes it", function()
  for _, dt in ipairs({ 0.1, 1, 1000 }) do
    local body, world = in_zone({ drag_coefficient = -1, flow = V(2, 0) })
    for _ = 1, 1000 do
      local before = body.velocity.x
      world:step(dt)
      assert(body.velocity.x > before and body.velocity.x <= 2)
    end
    check.near(body.velocity, V(2 - 2 / (1 + 2 * world.time), 0), 1e-9)
  end
end)

check.test("a balanced weight stays put, and an impulse acts at once", function()
  local world = World({ gravity = V(0, 9.8) })
  local body = Body(world, { mass = 2 })
  body:apply_force(V(0, -19.6))
  world:step(1)
  check.equal(body.location, V.zero)
  body:apply_impulse(V(6, 0))
  check.equal(body.velocity, V(3, 0))
end)

check.test("wrapping and max_speed", function()
  local world = World({ bounds = { V.zero, V(10, 10) }, edges = "wrap", max_speed = 5 })
  local body = Body(world, { location = V(9, 1), velocity = V(3, -4) })
  world:step(1)
  check.near(body.location, V(2, 7))
  Zone(world, { drag_coefficient = 1 })
  world:step(1)
  check.near(body.velocity, V(3, -4))
  world.max_speed = nil
  check.fails(function() world:step(1) end, "max_speed")
end)
