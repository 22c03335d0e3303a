-- Worlds, bodies and zones as Lua objects.
local check = require "check"

local function masses(iterator)
  local list = {}
  for body in iterator do list[#list + 1] = ("%g"):format(body.mass) end
  return table.concat(list, " ")
end

check.test("defaults", function()
  local world = World()
  check.equal(world.gravity, V.zero)
  check.equal(world.edges, "open")
  check.equal(world.max_speed, nil)
  check.equal(world.bounds[2], window.size)
  local body, zone = Body(world), Zone(world)
  local expected = { location = V.zero, velocity = V.zero, mass = 1, radius = 6, angle = 0,
    spin = 0, fixed = false, solid = true, draggable = true, removed = false, world = world }
  for name, value in pairs(expected) do check.equal(body[name], value) end
  assert(not Body(world, { fixed = true }).draggable and not zone.draggable)
  assert(zone.size == nil and zone.radius == nil and zone:contains(V(1e300, 0)))
  assert(Zone(world, { drag_coefficient = 1 }).color ~= zone.color)
end)

check.test("every option is a field", function()
  local kinds = {
    [Body] = { location = V(1, 2), velocity = V(3, 4), mass = 5, radius = 6.5, angle = 1, spin = 2,
      restitution = 0.5, friction = 0.25, solid = false, fixed = true, color = "blue_light",
      draggable = true },
    [Zone] = { location = V(1, 2), size = V(3, 4), drag_coefficient = -1, damping = 2,
      friction = 3, flow = V(5, 6), color = "#01020304", draggable = true },
    [World] = { gravity = V(1, 2), edges = "wrap", max_speed = 3 },
  }
  for Kind, options in pairs(kinds) do
    local function make(...) return Kind == World and World(...) or Kind(World(), ...) end
    local made, written = make(options), make(Kind == Zone and { size = V.one } or nil)
    for name, value in pairs(options) do written[name] = value end
    for name, value in pairs(options) do
      check.equal(made[name], value)
      check.equal(written[name], value)
    end
  end
end)

check.test("a bad value changes nothing", function()
  local world = World()
  local body = Body(world)
  local mistakes = {
    { "mass", 0, "above 0" }, { "mass", "2", "string" }, { "mass", math.huge, "finite" },
    { "radius", -1, "-1" }, { "restitution", 2, "0 to 1" }, { "friction", -1, "negative" },
    { "angle", 0 / 0, "NaN" }, { "location", V(0 / 0, 0), "NaN" }, { "velocity", { 1, 2 }, "a V" },
    { "fixed", 1, "true or false" }, { "color", "gren", "did you mean" }, { "world", 1, "read" },
  }
  for _, mistake in ipairs(mistakes) do
    local name, value, text = table.unpack(mistake)
    local before = body[name]
    check.fails(function() Body(world, { [name] = value }) end, name, text)
    check.fails(function() body[name] = value end, name, text)
    check.equal(body[name], before)
  end
  check.equal(world.body_count, 1)
end)

check.test("mistakes are explained", function()
  local world = World()
  local body = Body(world)
  local Forgetful = class("Forgetful", Body)
  function Forgetful:init() self.mass = 2 end
  local mistakes = {
    { function() World({ gravty = V.one }) end, "'gravty'", "'gravity'" },
    { function() World({ edges = "warp" }) end, '"wrap"' },
    { function() World({ bounds = { V.zero, V(1, 0) } }) end, "bounds", "area" },
    { function() World({ max_speed = -1 }) end, "max_speed" },
    { function() Body(world, { position = V.one }) end, "'location'" },
    { function() Body(world, { V.one }) end, "names" },
    { function() Body(world, V.one) end, "a table" },
    { function() Body({ mass = 1 }) end, "Body(world" },
    { function() Zone(world, { size = V.one, radius = 1 }) end, "size", "radius" },
    { function() Zone(world, { size = V(-1, 1) }) end, "size" },
    { function() Zone(world):contains(3) end, "a body or a V" },
    { function() Forgetful(world) end, "Body.init" },
    { function() Body.init(body, world) end, "twice" },
    { function() world.step(1) end, "world:step" },
    { function() world:step() end, "dt", "nil" },
    { function() world:step(-1) end, "dt" },
    { function() world:step(0 / 0) end, "dt" },
    { function() world.time = 0 end, "read" },
    { function() world:spawn(-1, print) end, "count" },
    { function() world:spawn(1, function() end) end, "a table" },
    { function() world:spawn(1, function() return { mas = 1 } end) end, "'mass'" },
    { function() body.apply_force(V.one) end, "body:apply_force" },
    { function() body:apply_impulse(V(math.huge, 0)) end, "finite" },
  }
  for _, mistake in ipairs(mistakes) do check.fails(table.unpack(mistake)) end
end)

check.test("a subclass declares options and defaults", function()
  local Particle = class("Particle", Body)
  Particle.life, Particle.mass, Particle.color = 2, 3, "red"
  local world = World()
  local plain, special = Particle(world), Particle(world, { life = 5, mass = 7 })
  assert(plain.life == 2 and plain.mass == 3 and plain.color == "red" and plain.other == nil)
  assert(special.life == 5 and special.mass == 7 and special:is_a(Body))
  check.fails(function() Particle(world, { lfie = 1 }) end, "'life'")
  check.fails(function() Body(world, { life = 1 }) end, "'life'")
end)

check.test("spawned bodies keep their order and identity", function()
  local world = World()
  world:spawn(3, function(i) return { mass = i, velocity = V(2, 0) } end)
  check.equal(world:momentum(), V(12, 0))
  check.equal(world:kinetic_energy(), 12)
  world:bodies()().note = "first"
  collectgarbage()
  check.equal(world:bodies()().note, "first")
  for body in world:bodies() do Body(world, { mass = body.mass + 3 }) end
  check.equal(masses(world:bodies()), "1 2 3 4 5 6")
  check.equal(math.type(world.body_count), "integer")
end)

check.test("a removed member never shows another's data", function()
  local world = World()
  for _, Kind in ipairs({ Body, Zone }) do
    local member = Kind(world)
    member.note = "mine"
    member:remove()
    local heir = Kind(world)
    member:remove()
    assert(member.removed and not heir.removed and member.note == "mine")
    check.fails(function() return member.location end, "removed")
    check.fails(function() member.friction = 1 end, "removed")
    check.fails(function() member.color = "red" end, "removed")
    check.fails(function() member:draw() end, "removed")
  end
end)

check.test("random making and removing, inside loops, agrees with a list", function()
  local world, list, made = World(), {}, 0
  local zone = Zone(world)
  for round = 1, 200 do
    for _ = 1, math.random(0, 8) do
      made = made + 1
      list[#list + 1] = Body(world, { mass = made })
    end
    for body in (round % 2 == 0 and world or zone):bodies() do
      assert(not body.removed)
      if random() < 0.1 then table.remove(list, math.random(#list)):remove() end
    end
    world:step(1)
    check.equal(world.body_count, #list)
    for _, owner in ipairs({ world, zone }) do
      local next_body = owner:bodies()
      for i = 1, #list + 1 do check.equal(next_body(), list[i]) end
    end
  end
end)

check.test("a body keeps its world alive", function()
  local body = Body(World({ gravity = V(0, 2) }))
  collectgarbage()
  body.world:step(3)
  check.equal(body.location, V(0, 9))
end)
