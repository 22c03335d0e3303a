-- Balls pour down two ramps into a bin, roll, and settle into a pile.
-- Stir them with the mouse, or drag the ramps. R starts again.
window.title = "Pile"
window.view = { V(-4, 6), V(4, 0) } -- metres

local COUNT = param("balls", 300, { min = 1, max = 600 })

local App = class("App", Scene)

function App:init()
  self.world = World({ edges = "bounce" })
  Wall(self.world, { from = V(-3.8, 5), to = V(-0.4, 4.2), draggable = true })
  Wall(self.world, { from = V(3, 4.2), to = V(0.2, 3.2), draggable = true })
  Wall(self.world, { points = { V(-3.2, 2.6), V(-2.4, 0.3), V(2.4, 0.3), V(3.2, 2.6) } })
end

function App:pour()
  Body(self.world, {
    location = V(random(-3.4, -2.4), 5.8),
    velocity = V(2, -1),
    radius = random(0.06, 0.13),
    restitution = param("restitution", 0.3, { max = 1 }),
    friction = param("friction", 0.4, { max = 1 }),
    color = hsl(0.55 + 0.45 * self.world.body_count / COUNT, 0.7, 0.65),
  })
end

function App:update(dt)
  if self.world.body_count < COUNT and clock.tick % 3 == 0 then self:pour() end
  self.world.gravity = V(0, -param("gravity", 9.8))
  self.world:step(dt)
  plot("energy", self.world:kinetic_energy())
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
