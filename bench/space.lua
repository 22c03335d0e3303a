-- How attraction and the queries scale on awkward crowds. Prints microseconds a body.
local measure = require "measure"
local count, steps = measure.setting("COUNT"), measure.setting("STEPS")

local function scatter(radius) return V.from_angle(random(2 * math.pi), radius) end

local layouts = {}
function layouts.even() return V.rand() end
layouts.wrapped = layouts.even
function layouts.clumps(i) return V(i % 5, i % 7) + scatter(random() ^ 3 / 10) end
function layouts.points(i) return V(i % 5, i % 7) end
function layouts.scales() return scatter(10 ^ random(-15, 15)) end
function layouts.opposite(i) return V(0.25 + i % 2 / 2, 0.5) + scatter(random(0.01)) end

local name, work = os.getenv("LAYOUT") or "even", os.getenv("WORK")
local wraps = name == "wrapped" or name == "opposite"
local world = World({ bounds = { V.zero, V.one }, edges = wraps and "wrap" or "open" })
local spacing, bodies = count ^ -0.5, {}

local function add(i)
  bodies[i] = Body(world, { location = layouts[name](i), radius = spacing / 10, solid = false })
end

local works = {}
function works.near(i) world:near(bodies[i].location, 2 * spacing) end
function works.raycast(i) world:raycast(bodies[i].location, V.rand(), { ignore = bodies[i] }) end

function works.teleport(i)
  bodies[i].location = V.rand()
  works.near(i)
end

function works.rebirth(i)
  bodies[i]:remove()
  add(i)
  works.raycast(i)
end

for i = 1, count do add(i) end
world.attraction = work and 0 or 1

local start = measure.now()
for _ = 1, steps do
  world:step(1e-100)
  for i = 1, work and count or 0 do works[work](i) end
end
print((measure.now() - start) * 1e6 / (count * steps))
