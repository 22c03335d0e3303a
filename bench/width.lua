-- Awkward shapes, each at a usual size times SCALE. With WORK it prints that one's milliseconds of
-- processor time a tick, and the peak megabytes. Loaded by plain Lua, it gives their names.
local discs = require "discs"

local DT, WARM_UP, TICKS = 1 / 60, 3, 60

---@alias bench.Tick fun(tick: integer)

-- Each makes its world, and returns it with what is done before each step.
local works = {} ---@type table<string, fun(scale: integer): World?, bench.Tick?>

---@param count integer
---@return World world
---@return number side
local function particles(count)
  local side = math.sqrt(count) * 2
  local world = World({ bounds = { V.zero, V(side, side) }, edges = "wrap" })
  world:spawn(count, function()
    return { location = V.rand() * side, velocity = discs.gas_velocity(), radius = 0.5,
      solid = false }
  end)
  return world, side
end

---@param world World
---@param side number
---@param count integer
---@return Wall[]
local function walls(world, side, count)
  local list = {}
  for i = 1, count do
    local from = V.rand() * side
    list[i] = Wall(world, { from = from, to = from + V.from_angle(random(7), 0.5) })
  end
  return list
end

---@param scale integer
---@return World world
---@return Zone[] zones
---@return number side
local function zones(scale)
  local world, side = particles(5000 * scale)
  local list = {}
  for i = 1, 300 * scale do
    list[i] = Zone(world, { location = V.rand() * side, radius = 2, damping = 0.1 })
  end
  return world, list, side
end

-- A few bodies in a maze that is far larger than where they are.
---@param scale integer
---@return World world
---@return Wall[] walls
local function maze(scale)
  local world = discs.gas(100, "bounce")
  return world, walls(world, 1000, 5000 * scale)
end

---@param scale integer
---@return World
local function sleepers(scale)
  local world = World({ bounds = { V.zero, V(500 * scale + 5, 60) }, edges = "bounce",
    gravity = V(0, 30) })
  world:spawn(2000 * scale, function(i)
    local location = V(2 + (i - 1) // 10 * 2.5, 59 - i % 10 * 2)
    return { location = location, radius = 1, restitution = 0, friction = 0.5 }
  end)
  discs.run(world, 150)
  return world
end

---@param world World
---@return World
---@return bench.Tick
local function with_a_birth(world)
  local body = Body(world, { location = V(5, 5), radius = 0.1 })
  return world, function()
    body:remove()
    body = Body(world, { location = V(5, 5), radius = 0.1 })
  end
end

---@param scale integer
---@return World world
---@return Rod[] rods
local function triangles(scale)
  local world, rods = World({ gravity = V(0, 1) }), {}
  for i = 1, 300 * scale do
    local bodies = {}
    for j = 1, 3 do
      local location = V(i % 50, i // 50) * 12 + V.from_angle(j * 2.1, 1.5)
      bodies[j] = Body(world, { location = location, radius = 1, velocity = V.rand() * 5 })
    end
    for j = 1, 3 do rods[#rods + 1] = Rod(world, { a = bodies[j], b = bodies[j % 3 + 1] }) end
  end
  return world, rods
end

function works.gas(scale) return (discs.gas(5000 * scale, "bounce")) end
function works.gas_birth(scale) return with_a_birth((discs.gas(5000 * scale, "bounce"))) end
function works.sleepers_birth(scale) return with_a_birth(sleepers(scale)) end
function works.zones(scale) return (zones(scale)) end
function works.webs(scale) return (triangles(scale)) end

function works.heap(scale)
  local world = World()
  world:spawn(500 * scale, function() return {} end)
  return world
end

function works.sleepers_paddle(scale)
  local world = sleepers(scale)
  Wall(world, { from = V(1, 1), to = V(1, 5), velocity = V(1, 0) })
  return world
end

function works.maze_paddle(scale)
  local world, list = maze(scale)
  list[1].velocity = V(1, 0)
  return world, function()
    for _ = 1, 50 do
      local from = V.rand() * 1000
      world:raycast(from, from + V(20, 20))
    end
  end
end

function works.maze_rebuilt(scale)
  local world, list = maze(scale)
  return world, function(tick)
    list[tick]:remove()
    walls(world, 1000, 1)
  end
end

function works.particles_walls(scale)
  local world, side = particles(20000 * scale)
  walls(world, side, 200 * scale)
  return world
end

function works.zones_moved(scale)
  local world, list = zones(scale)
  return world, function(tick) list[1].location = V(tick, tick) end
end

function works.zones_emptied(scale)
  local world, list, side = zones(scale)
  return world, function()
    for _, zone in ipairs(list) do
      for body in zone:bodies() do body.location = V.rand() * side end
    end
  end
end

function works.webs_cut(scale)
  local world, rods = triangles(scale)
  return world, function(tick)
    Rod(world, { a = rods[tick].a, b = rods[tick].b })
    rods[tick]:remove()
  end
end

function works.chain(scale)
  local world, last = World({ gravity = V(0, 10) }), V.zero ---@type World, V|Body
  for i = 1, 300 * scale do
    local body = Body(world, { location = V(i, 0), radius = 0.4 })
    Rod(world, { a = last, b = body })
    last = body
  end
  return world
end

function works.sparks(scale)
  local world, Spark = World(), class("Spark", Body)
  function Spark:update() if random() < 0.1 then self:remove() end end
  return world, function()
    for _ = 1, 200 * scale do Spark(world, { location = V.rand() * 600, solid = false }) end
  end
end

function works.object_keys(scale)
  local set = {}
  for _ = 1, 2000 * scale do set[{}] = true end
  return nil, function()
    for _ = 1, 100 * scale do set[next(set)], set[{}] = nil, true end
    for key in pairs(set) do set[key] = true end
  end
end

if not World then
  local names = {}
  for name in pairs(works) do names[#names + 1] = name end
  table.sort(names)
  return names
end

local measure = require "measure"
local make = assert(works[os.getenv("WORK")], "WORK is not known")
local world, before_step = make(measure.setting("SCALE"))
local start
for tick = 1, WARM_UP + TICKS do
  if tick == WARM_UP + 1 then start = os.clock() end
  if before_step then before_step(tick) end
  if world then world:step(DT) end
end
print((os.clock() - start) * 1000 / TICKS, measure.peak_memory() / 2 ^ 20)
