-- Balls that fall into a pool. Throw them with the mouse; Space adds one, and R starts again.
-- Change anything below and save: the running scene takes it up. F1 lists the window's keys.
window.title = "My scene"

local App = class("App", Scene)

-- Runs once. Lengths are pixels, from the top left of an 800 by 600 window, and times are seconds.
function App:init()
  self.world = World({ edges = "bounce" })
  Zone(self.world, { location = V(400, 500), size = V(800, 200), drag_coefficient = -0.002 })
  for _ = 1, 30 do
    self:add_ball(V(random(800), random(300)))
  end
end

---@param location V
function App:add_ball(location)
  Body(self.world, {
    location = location,
    velocity = V(random(-150, 150), 0),
    radius = random(8, 24),
    restitution = 0.95,
    color = hsl(random(), 0.7, 0.65),
  })
end

-- Runs 60 times a second.
function App:update(dt)
  self.world.gravity = V(0, param("gravity", 400, { min = -400, max = 1200 })) -- makes a slider
  self.world:step(dt)
  plot("energy", self.world:kinetic_energy()) -- makes a chart
end

-- Runs after each update.
function App:draw()
  self.world:draw()
  draw.note(self.world.body_count, "balls")
end

function App:button_down(button)
  if button == "space" then self:add_ball(mouse.location) end
  if button == "r" then self:restart() end
end

return App
