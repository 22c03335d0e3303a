-- The gas or the pile in Moonpool, as WORKLOAD says, timed after WARM_UP steps if that is set.
-- Prints milliseconds a step; the gas's relative change of energy or the pile's rms speed; and the
-- worst overlap in radii.
local discs, measure = require "discs", require "measure"
local count, steps = measure.setting("COUNT"), measure.setting("STEPS")
local workload = os.getenv("WORKLOAD")
assert(workload == "gas" or workload == "pile", "WORKLOAD must be gas or pile")

local LARGEST_RADIUS = 0.5

---@param world World
---@return number
local function sum_of_squared_speeds(world)
  local sum = 0
  for body in world:bodies() do sum = sum + body.velocity:magnitude_squared() end
  return sum
end

-- With the box or another disc, in radii of the smaller disc.
---@param world World
---@param side number
---@return number
local function worst_overlap(world, side)
  local sorted, worst = {}, 0
  for body in world:bodies() do
    sorted[#sorted + 1] = { x = body.location.x, y = body.location.y, radius = body.radius }
  end
  table.sort(sorted, function(a, b) return a.x < b.x end)
  for i, a in ipairs(sorted) do
    worst = math.max(worst, 1 - math.min(a.x, a.y, side - a.x, side - a.y) / a.radius)
    for j = i + 1, #sorted do
      local b = sorted[j]
      if b.x - a.x >= 2 * LARGEST_RADIUS then break end
      local depth = a.radius + b.radius - math.sqrt((b.x - a.x) ^ 2 + (b.y - a.y) ^ 2)
      if depth > 0 then worst = math.max(worst, depth / math.min(a.radius, b.radius)) end
    end
  end
  return worst
end

local world, side = discs[workload](count, "bounce")
local squares_before = sum_of_squared_speeds(world)
if os.getenv("WARM_UP") then discs.run(world, measure.setting("WARM_UP")) end
local start = measure.now()
discs.run(world, steps)
local milliseconds = (measure.now() - start) * 1e3 / steps
local squares = sum_of_squared_speeds(world)
local quality = workload == "pile" and math.sqrt(squares / count) or squares / squares_before - 1
print(milliseconds, quality, worst_overlap(world, side))
