-- One ball and one force: drag that grows with the square of the speed.
-- R starts again.
window.title = "Drag"
window.fade = 0.006

local DRAG_COEFFICIENT = param("drag", -0.01)

local App = class("App", Scene)

function App:init()
  self.world = World()
  self.ball = Body(self.world, { velocity = window.size:with_length(40), radius = 30 })
  self.ball.mass = param("mass", 1.0, { min = 1, max = 5 })
  self.force = V.zero
end

function App:update()
  local velocity = self.ball.velocity
  self.force = velocity * velocity:magnitude() * DRAG_COEFFICIENT
  self.ball:apply_force(self.force)
  self.world:step(1) -- this scene counts in pixels and ticks
  plot("speed", self.ball.velocity:magnitude())
end

function App:draw()
  self.world:draw()
  draw.note("force", self.force:round(4))
  draw.note("velocity", self.ball.velocity:round(4))
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
