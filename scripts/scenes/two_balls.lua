-- Two equal balls meet head on and swap their velocities.
-- Throw them with the mouse. R starts again.
window.title = "Two balls"
window.size = V(640, 640)
window.view = { V(-1, 1), V(1, -1) }
window.fade = 0.03

local App = class("App", Scene)

function App:init()
  self.world = World()
  self.first = Body(self.world, {
    location = V(-0.75, 0),
    velocity = V(0.2, 0),
    mass = param("left_mass", 1.0, { min = 0.1, max = 10 }),
    radius = 0.05,
    color = "#ffb347",
  })
  self.second = Body(self.world, {
    location = V(0.75, 0),
    velocity = V(-0.1, 0),
    mass = param("right_mass", 1.0, { min = 0.1, max = 10 }),
    radius = 0.05,
    color = "#ff5d73",
  })
end

function App:update(dt)
  self.world:step(dt)
  plot("x1", self.first.location.x, { chart = "x" })
  plot("x2", self.second.location.x, { chart = "x" })
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
