-- A ball under gravity that bounces by events and switching.
-- Click to throw it from the mouse.
local wire = require "wire"

window.title = "Bouncing wire"
window.view = { V(0, 5.5), V(8, -0.5) }
window.fade = 0.015

local GRAVITY, RESTITUTION = V(0, -param("gravity", 9.8)), param("restitution", 0.85, { max = 1 })
local RADIUS, WIDTH = 0.25, 8

local function flight(position, velocity)
  return wire.network({
    position = position + velocity * wire.time + GRAVITY / 2 * wire.time ^ 2,
    velocity = velocity + GRAVITY * wire.time,
  })
end

-- The ball as it leaves the floor or a wall, if it has gone into one.
local function rebound(ball)
  local x, y = ball.position:unpack()
  local across, up = ball.velocity:unpack()
  if y < RADIUS and up < 0 then
    -- The speed that it had when it touched.
    local speed = math.sqrt(math.max(up ^ 2 - 2 * GRAVITY.y * (y - RADIUS), 0))
    return { position = V(x, RADIUS), velocity = V(across * 0.97, speed * RESTITUTION) }
  elseif (x < RADIUS and across < 0) or (x > WIDTH - RADIUS and across > 0) then
    local inside = clamp(x, RADIUS, WIDTH - RADIUS)
    return { position = V(inside, y), velocity = V(-across * RESTITUTION, up) }
  end
end

local throw = wire.pressed("mouse_left") >> wire.mouse
  >> function(place) return { position = place, velocity = V(3, 4) } end

local function bouncing(ball)
  return wire.switch(flight(ball.position, ball.velocity), throw | rebound, bouncing)
end

local first = { position = V(1, 4.5), velocity = V(2.5, 0) }

return wire.scene(bouncing(first), function(ball)
  draw.rect(V(WIDTH / 2, -0.25), V(WIDTH, 0.5), "#1e2333")
  draw.circle(ball.position, RADIUS, "#ff5d73")
  plot("height", ball.position.y - RADIUS)
end)
