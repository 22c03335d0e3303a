-- Newton's cradle: as many balls fly out as swing in, to keep both momentum and energy.
-- Lift a ball with the mouse and let go. R starts again.
window.title = "Newton's cradle"
window.view = { V(-4.6, 1.4), V(4.6, -5.5) }

local COUNT = param("balls", 5, { min = 2, max = 7 })
local LIFTED = param("lifted", 2, { min = 1, max = 4 })
local ANGLE = math.rad(param("degrees", 35, { min = 5, max = 55 }))
local COLORS = { "#ffb347", "#ff5d73", "#b678ff", "#4f8cff", "#5ce1c6" }
local LENGTH, RADIUS = 3.6, 0.36
local SPACING = 2.001 * RADIUS -- a hair's gap, so that the blow passes from ball to ball

local Ball = class("Ball", Body)

function Ball:draw()
  Body.draw(self)
  draw.circle(self.location + V(-0.3, 0.35) * RADIUS, RADIUS / 4, "#ffffff80")
end

local App = class("App", Scene)

function App:init()
  self.world = World({ gravity = V(0, -20) })
  self.balls = {}
  for i = 1, COUNT do
    local pivot = V((i - (COUNT + 1) / 2) * SPACING, 0)
    self.balls[i] = Ball(self.world, {
      location = pivot + V(0, -LENGTH):rotate(i <= LIFTED and -ANGLE or 0),
      radius = RADIUS,
      restitution = param("restitution", 1.0, { min = 0.5, max = 1 }),
      color = COLORS[(i - 1) % #COLORS + 1],
    })
    Rod(self.world, { a = pivot, b = self.balls[i], slack = true })
  end
end

function App:update(dt)
  self.world:step(dt)
  plot("first", self.balls[1].location.y + LENGTH, { chart = "height" })
  plot("last", self.balls[COUNT].location.y + LENGTH, { chart = "height" })
end

function App:draw()
  self.world:draw()
  draw.line(V(-COUNT * RADIUS, 0), V(COUNT * RADIUS, 0), { stroke = "#5b6580", width = 14 })
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
