-- Solid bodies whose links are shorter than they are wide. The default radius is 6.
local check = require "check"

local function chain(world, count, spacing, stiffness)
  local links, last = {}, V.zero
  for i = 1, count do
    local body = Body(world, { location = V(i * spacing, 0) })
    links[i] = (stiffness and Spring or Rod)(world, { a = last, b = body, stiffness = stiffness })
    last = body
  end
  return links
end

local function run(world, steps)
  for _ = 1, steps do world:step(1 / 60) end
end

local function length(link)
  return link.a.location:distance(link.b.location)
end

check.test("a rope of overlapping beads lies still", function()
  for _, spacing in ipairs({ 10, 5, 2.5 }) do
    local world = World()
    local links = chain(world, 20, spacing, 1e6)
    run(world, 30)
    check.equal(world.hit_count, 0)
    assert(links[20].b.location:distance(V(20 * spacing, 0)) < 1e-6)
  end
end)

check.test("it whips with no gain of energy, and is not stretched", function()
  for _, stiffness in ipairs({ 1e9, false }) do
    local world = World({ gravity = V(0, 980) })
    local links = chain(world, 50, 10, stiffness or nil)
    for _ = 1, 200 do
      run(world, 1)
      local energy = world:kinetic_energy()
      for body in world:bodies() do energy = energy - 980 * body.location.y end
      assert(energy < 1e-3 * 980 * 50 * 250)
      for i = 2, 50 do assert(length(links[i]) < 10.5) end
    end
  end
end)

check.test("a link that is cut lets its bodies ease apart", function()
  local world = World()
  local links = chain(world, 3, 5)
  local a, b = links[2].a, links[2].b
  run(world, 5)
  links[2]:remove()
  run(world, 120)
  assert(a.location:distance(b.location) > 11.9)
end)

check.test("bodies pass through each other only while their link is short", function()
  local world = World()
  local link = chain(world, 2, 20)[2]
  run(world, 5)
  link.length = 4
  run(world, 30)
  assert(math.abs(length(link) - 4) < 1e-6)
  check.equal(world.hit_count, 0)
  link.length = 20
  run(world, 5)
  link.slack, link.b.velocity = true, V(-60, 0)
  run(world, 12)
  assert(world.hit_count > 0)
end)

check.test("a short spring that was made stretched knocks its bodies together", function()
  local world = World()
  local a, b = Body(world, { location = V(0, 0) }), Body(world, { location = V(100, 0) })
  local spring = Spring(world, { a = a, b = b, length = 0, stiffness = 5 })
  for _ = 1, 120 do
    run(world, 1)
    assert(length(spring) > 11.9)
  end
  assert(world.hit_count > 0)
end)

check.test("a rope may start at the centre of a large body", function()
  local world = World()
  local last = Body(world, { location = V.zero, radius = 40, fixed = true })
  for i = 1, 10 do
    local body = Body(world, { location = V(i * 14, 0) })
    Spring(world, { a = last, b = body, stiffness = 1e6 })
    last = body
  end
  run(world, 30)
  check.equal(world.hit_count, 0)
  assert(last.location:distance(V(140, 0)) < 1e-6)
end)

check.test("so may one whose pivot lies inside a fixed body", function()
  for _, stiffness in ipairs({ 10, 1e5, 1e6 }) do
    local world, last = World(), V(5, 0)
    Body(world, { location = V.zero, radius = 40, fixed = true })
    for i = 1, 10 do
      local body = Body(world, { location = V(5 + i * 14, 0) })
      Spring(world, { a = last, b = body, stiffness = stiffness })
      last = body
    end
    run(world, 60)
    assert(last.location:distance(V(145, 0)) < 1e-6)
  end
end)

check.test("easing does not wind up a stiff net that is too fine for its bodies", function()
  for _, stiffness in ipairs({ 1e5, 1e6 }) do
    local world, above = World(), {}
    for i = 0, 99 do
      local body = Body(world, { location = V(i % 10, i // 10) * 8 })
      if i % 10 > 0 then Spring(world, { a = above[i - 1], b = body, stiffness = stiffness }) end
      if i >= 10 then Spring(world, { a = above[i - 10], b = body, stiffness = stiffness }) end
      above[i] = body
    end
    for _ = 1, 120 do
      run(world, 1)
      assert(world:kinetic_energy() < 1)
    end
  end
end)
