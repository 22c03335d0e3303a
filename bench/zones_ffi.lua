-- The zones workload at LuaJIT's best: flat FFI arrays and a naive step.
-- Prints nanoseconds a body-step.
local ffi = require "ffi"
local count, steps = tonumber(os.getenv("COUNT")), tonumber(os.getenv("STEPS"))
local rounds = tonumber(os.getenv("ROUNDS"))
local sqrt, random = math.sqrt, math.random

local function column() return ffi.new("double[?]", count) end
local xs, ys, velocity_xs, velocity_ys, masses = column(), column(), column(), column(), column()

local function step()
  for i = 0, count - 1 do
    local x, y, velocity_x, velocity_y = xs[i], ys[i], velocity_xs[i], velocity_ys[i] + 0.005
    local coefficient = (y >= 120 and y <= 240) and -0.02 or (y >= 360 and y <= 480) and 0.02
    if coefficient then
      local gain = 1 + coefficient * sqrt(velocity_x ^ 2 + velocity_y ^ 2) / masses[i]
      velocity_x, velocity_y = velocity_x * gain, velocity_y * gain
    end
    local squared = velocity_x ^ 2 + velocity_y ^ 2
    if squared > 400 then
      local scale = 20 / sqrt(squared)
      velocity_x, velocity_y = velocity_x * scale, velocity_y * scale
    end
    xs[i], ys[i] = (x + velocity_x) % 800, (y + velocity_y) % 600
    velocity_xs[i], velocity_ys[i] = velocity_x, velocity_y
  end
end

local seconds = 0
for _ = 1, rounds do
  for i = 0, count - 1 do
    xs[i], ys[i], masses[i] = random() * 800, random() * 600, 1 + random()
    velocity_xs[i], velocity_ys[i] = random() - 0.5, random()
  end
  local start = os.clock()
  for _ = 1, steps do step() end
  seconds = seconds + os.clock() - start
end
print(seconds * 1e9 / (count * steps * rounds))
