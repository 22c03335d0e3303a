-- The zones workload in Moonpool, or the law workload if LAW is "compiled" or "interpreted".
-- Prints nanoseconds a body-step, then bytes a body.
local measure = require "measure"
local count, steps = measure.setting("COUNT"), measure.setting("STEPS")
local rounds = measure.setting("ROUNDS")
local law = os.getenv("LAW")

local Liquid = class("Liquid", Zone)
Liquid.strength = 0

function Liquid:force(ball)
  local speed = ball.velocity:magnitude()
  if speed == 0 then return nil end
  return ball.velocity / speed * (speed ^ 2 * self.strength)
end

-- A side effect keeps a law from being compiled.
local CountingLiquid = class("CountingLiquid", Liquid)
CountingLiquid.calls = 0

function CountingLiquid:force(ball)
  self.calls = self.calls + 1
  return Liquid.force(self, ball)
end

local Band = ({ compiled = Liquid, interpreted = CountingLiquid })[law] or Zone
local coefficient = law and "strength" or "drag_coefficient"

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
  Band(world, { location = V(400, 180), size = V(800, 120), [coefficient] = -0.02 })
  Band(world, { location = V(400, 420), size = V(800, 120), [coefficient] = 0.02 })
  worlds[round] = world
end

local start = measure.now()
for _, world in ipairs(worlds) do
  for _ = 1, steps do world:step(1) end
end
print((measure.now() - start) * 1e9 / (count * steps * rounds))
print((measure.peak_memory() - memory) / (count * rounds))
