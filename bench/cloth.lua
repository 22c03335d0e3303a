-- A cloth of 60 by 40 that hangs from its top row and is pushed sideways: of springs if STIFFNESS
-- is above 0, or else of rods. Prints milliseconds a step; the worst stretch of a link in any step,
-- in percent; and the percentage of the push's energy that is left at the end.
local measure = require "measure"
local stiffness, steps = measure.setting("STIFFNESS"), measure.setting("STEPS")

local COLUMNS, ROWS, SPACING, MASS, GRAVITY = 60, 40, 0.1, 0.01, 9.81

---@return World
---@return Body[][] ends of each link
local function make_cloth()
  local world, above, ends = World({ gravity = V(0, -GRAVITY) }), {}, {}
  local function join(a, b)
    ends[#ends + 1] = { a, b }
    if stiffness == 0 then return Rod(world, { a = a, b = b }) end
    return Spring(world, { a = a, b = b, stiffness = stiffness })
  end
  for row = 0, ROWS - 1 do
    for column = 0, COLUMNS - 1 do
      local body = Body(world, {
        location = V(column, -row) * SPACING,
        velocity = V(row * SPACING, 0),
        mass = MASS,
        radius = SPACING / 5,
        solid = false,
        fixed = row == 0,
      })
      if row > 0 then join(above[column], body) end
      if row > 0 and column > 0 then join(above[column - 1], body) end
      above[column] = body
    end
  end
  return world, ends
end

---@param world World
---@return number
local function energy(world)
  local sum = world:kinetic_energy()
  for body in world:bodies() do sum = sum + MASS * GRAVITY * body.location.y end
  return sum
end

local timed = make_cloth()
local start = measure.now()
for _ = 1, steps do timed:step(1 / 60) end
local milliseconds = (measure.now() - start) * 1e3 / steps

-- The same run again, since measuring takes longer than stepping.
local world, ends = make_cloth()
local push, before, longest = world:kinetic_energy(), energy(world), 0
for _ = 1, steps do
  world:step(1 / 60)
  for _, pair in ipairs(ends) do
    longest = math.max(longest, pair[1].location:distance(pair[2].location))
  end
end
print(milliseconds, 100 * (longest / SPACING - 1), 100 * (1 + (energy(world) - before) / push))
