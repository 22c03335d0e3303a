-- The two balls again, with no World: three wires that feed back.
local wire = require "wire"
local read = wire.read

window.title = "Two balls, as wires"
window.size = V(640, 640)
window.view = { V(-1, 1), V(1, -1) }
window.fade = 0.03

local RADIUS = param("radius", 0.05, { min = 0.01, max = 0.3 })

-- False, or how each ball leaves the meeting that comes within dt.
local function meeting(first, second, dt)
  local offset, closing = second.position - first.position, first.velocity - second.velocity
  if offset:dot(closing) <= 0 then return false end
  local time = (offset:magnitude() - 2 * RADIUS) / closing:magnitude()
  if time > dt then return false end
  return {
    first = { position = first.position + first.velocity * time, velocity = second.velocity },
    second = { position = second.position + second.velocity * time, velocity = first.velocity },
  }
end

-- A ball's input is the collision.
local function ball(name, position, velocity)
  local function swap(hit, held) return hit and hit[name].velocity or held end
  local function touch(moved, hit) return hit and hit[name].position or moved end
  return wire.network({
    velocity = wire.const_with(velocity, swap),
    position = (read "velocity" & wire.identity) >> wire.integral_with(position, touch),
  })
end

local balls = wire.network({
  first = read "collision" >> ball("first", V(-0.75, 0), V(0.2, 0)),
  second = read "collision" >> ball("second", V(0.75, 0), V(-0.1, 0)),
  collision = wire.lift(meeting, read "first", read "second", wire.dt),
})

-- An integral shows the value from before its step, so one step is taken ahead: the first tick then
-- shows where the balls are after it.
local _, ahead = balls:step(1 / clock.rate)

return wire.scene(ahead, function(now)
  draw.circle(now.first.position, RADIUS, "#ffb347")
  draw.circle(now.second.position, RADIUS, "#ff5d73")
  plot("x1", now.first.position.x, { chart = "x" })
  plot("x2", now.second.position.x, { chart = "x" })
end)
