-- Drag and boost again, with all of its physics written out in Lua.
-- Drag the bands or the balls with the mouse. R starts again.
window.title = "Drag and boost, scripted"

local GRAVITY = V(0, param("gravity", 0.005, { max = 0.05 }))
local MAX_SPEED = 20

local Ball = class("Ball")

function Ball:init()
  self.mass = random(1, 2)
  self.radius = self.mass * 2
  self.location = V.rand() * window.size
  self.velocity = V(random(-0.5, 0.5), random(0, 1))
  self.acceleration = V.zero
end

function Ball:apply_force(force)
  self.acceleration = self.acceleration + force / self.mass
end

function Ball:update()
  self.velocity = (self.velocity + self.acceleration + GRAVITY):limit(MAX_SPEED)
  self.location = (self.location + self.velocity) % window.size
  self.acceleration = V.zero
end

function Ball:draw()
  draw.circle(self.location, self.radius, "grey")
end

local LiquidArea = class("LiquidArea")

function LiquidArea:init()
  self.location = window.size * V(0.5, 0.3)
  self.size = window.size * V(1.0, 0.2)
  self.drag_coefficient = param("drag", -0.02)
  self.color = "blue_light"
end

function LiquidArea:contains(ball)
  local offset = ball.location - self.location
  return math.abs(offset.x) <= self.size.x / 2 and math.abs(offset.y) <= self.size.y / 2
end

function LiquidArea:force(ball)
  local direction = ball.velocity:normalize_or_zero()
  return direction * ball.velocity:magnitude_squared() * self.drag_coefficient
end

function LiquidArea:update(balls)
  for _, ball in ipairs(balls) do
    if self:contains(ball) then ball:apply_force(self:force(ball)) end
  end
end

function LiquidArea:draw()
  draw.rect(self.location, self.size, self.color)
end

local AccelerationArea = class("AccelerationArea", LiquidArea)

function AccelerationArea:init()
  LiquidArea.init(self)
  self.location = window.size * V(0.5, 0.7)
  self.drag_coefficient = param("boost", 0.02)
  self.color = "red_light"
end

local App = class("App", Scene)

function App:init()
  self.areas = { LiquidArea(), AccelerationArea() }
  self.balls = {}
  for i = 1, param("balls", 100, { min = 1, max = 1000 }) do self.balls[i] = Ball() end
  self.draggables = { self.areas[1], self.areas[2], table.unpack(self.balls) }
end

function App:update()
  for _, area in ipairs(self.areas) do area:update(self.balls) end
  for _, ball in ipairs(self.balls) do ball:update() end
  plot("speed of one ball", self.balls[1].velocity:magnitude())
end

function App:draw()
  for _, area in ipairs(self.areas) do area:draw() end
  for _, ball in ipairs(self.balls) do ball:draw() end
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
