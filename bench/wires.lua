-- A step of the bundled two_balls_wires, or of the same sums written imperatively, as STYLE says.
-- Prints nanoseconds a step.
local measure = require "measure"
local steps, dt = measure.setting("STEPS"), 1 / 60

local styles = {} ---@type table<string, fun(): fun()>

function styles.wires()
  local balls = dofile("../scripts/scenes/two_balls_wires.lua").first_wire
  return function()
    local _, later = balls:step(dt)
    balls = later
  end
end

function styles.imperative()
  local first = { position = V(-0.75, 0), velocity = V(0.2, 0) }
  local second = { position = V(0.75, 0), velocity = V(-0.1, 0) }
  return function()
    local offset, closing = second.position - first.position, first.velocity - second.velocity
    local time = offset:dot(closing) > 0 and (offset:magnitude() - 0.1) / closing:magnitude()
    local meets = time and time <= dt
    first.position = first.position + first.velocity * (meets and time or dt)
    second.position = second.position + second.velocity * (meets and time or dt)
    if meets then first.velocity, second.velocity = second.velocity, first.velocity end
  end
end

local step = assert(styles[os.getenv("STYLE")], "STYLE must be wires or imperative")()
local start = measure.now()
for _ = 1, steps do step() end
print((measure.now() - start) * 1e9 / steps)
os.exit(true) -- or the scene that was loaded would have to be returned
