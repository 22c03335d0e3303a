-- The zones workload in Moonpool. Prints nanoseconds a body-step, then bytes a body.
local measure = require "measure"
local count, steps = measure.setting("COUNT"), measure.setting("STEPS")
local rounds = measure.setting("ROUNDS")

local memory = measure.peak_memory()
local worlds = {}
for round = 1, rounds do
  local world = World({ gravity = V(0, 0.005), edges = "wrap", max_speed = 20 })
  world:spawn(count, function()
    local mass = random(1, 2)
    return {
      location = V.rand() * window.size,
      velocity = V(random(-0.5, 0.5), random(0, 1)),
      mass = mass,
      radius = mass * 2,
      solid = false,
    }
  end)
  Zone(world, { location = V(400, 180), size = V(800, 120), drag_coefficient = -0.02 })
  Zone(world, { location = V(400, 420), size = V(800, 120), drag_coefficient = 0.02 })
  worlds[round] = world
end

local start = measure.now()
for _, world in ipairs(worlds) do
  for _ = 1, steps do world:step(1) end
end
print((measure.now() - start) * 1e9 / (count * steps * rounds))
print((measure.peak_memory() - memory) / (count * rounds))
