-- The attraction workload. Prints milliseconds a step, and the kinetic energy at the end.
local galaxy = require "galaxy"
local measure = require "measure"
local count, steps = measure.setting("COUNT"), measure.setting("STEPS")

local world = World({ attraction = 1, softening = galaxy.SOFTENING })
world:spawn(count, function()
  local x, y, velocity_x, velocity_y = galaxy.next_body()
  return {
    location = V(x, y), velocity = V(velocity_x, velocity_y), mass = 1 / count, solid = false,
  }
end)

local start = measure.now()
for _ = 1, steps do world:step(galaxy.DT) end
print((measure.now() - start) * 1000 / steps, world:kinetic_energy())
