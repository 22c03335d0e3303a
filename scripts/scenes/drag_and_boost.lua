-- Balls slow in a blue band and speed up in a red one.
-- Drag the bands or the balls with the mouse. R starts again.
window.title = "Drag and boost"

local LiquidArea = class("LiquidArea", Zone)

function LiquidArea:init(world)
  Zone.init(self, world, {
    location = window.size * V(0.5, 0.3),
    size = window.size * V(1.0, 0.2),
    color = "blue_light",
    draggable = true,
  })
end

function LiquidArea:update()
  self.drag_coefficient = param("drag", -0.02, { min = -0.1 })
end

local AccelerationArea = class("AccelerationArea", LiquidArea)

function AccelerationArea:init(world)
  LiquidArea.init(self, world)
  self.location = window.size * V(0.5, 0.7)
  self.color = "red_light"
end

function AccelerationArea:update()
  self.drag_coefficient = param("boost", 0.02, { max = 0.1 })
end

local App = class("App", Scene)

function App:init()
  self.world = World({ edges = "wrap", max_speed = 20 })
  for _ = 1, param("balls", 100, { max = 1000 }) do
    local mass = random(1, 2)
    Body(self.world, {
      location = V.rand() * window.size,
      velocity = V(random(-0.5, 0.5), random(0, 1)),
      mass = mass,
      radius = mass * 2,
      solid = false,
      color = "grey",
    })
  end
  LiquidArea(self.world)
  AccelerationArea(self.world)
end

function App:update()
  self.world.gravity = V(0, param("gravity", 0.005, { max = 0.05 }))
  self.world:step(1) -- this scene counts in pixels and ticks
  plot("energy", self.world:kinetic_energy())
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
