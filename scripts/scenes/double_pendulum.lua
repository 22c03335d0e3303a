-- Chaos: double pendulums that start a hair apart soon have nothing in common.
-- R starts again.
window.title = "Double pendulum"
window.view = { V(-2.9, 2.15), V(2.9, -2.2) } -- metres

local COUNT = param("pendulums", 14, { min = 1, max = 40 })
local ANGLE = math.rad(param("degrees", 135, { min = 5, max = 175 }))
local NUDGE = param("nudge", 0.0001, { max = 0.001 }) -- radians between neighbours
local GRAVITY = 9.8

local App = class("App", Scene)

function App:init()
  self.world = World({ gravity = V(0, -GRAVITY) })
  self.tips = {}
  for i = 1, COUNT do
    local color = hsl((0.47 + 0.63 * (i - 1) / math.max(COUNT - 1, 1)) % 1, 0.9, 0.66)
    local function hang(from, location, trail)
      local bob = Body(self.world, { location = location, radius = 0.06, solid = false })
      bob.color, bob.trail = color, trail
      Rod(self.world, { a = from, b = bob, color = "#8a93a8a0" })
      return bob
    end
    local elbow = hang(V.zero, V(0, -1):rotate(ANGLE), 0)
    self.tips[i] = hang(elbow, elbow.location + V(0, -1):rotate(ANGLE + NUDGE * i), 100)
  end
end

function App:update(dt)
  self.world:step(dt)
  local height = 0
  for bob in self.world:bodies() do height = height + bob.location.y + 1.5 end
  local kinetic = self.world:kinetic_energy()
  plot("kinetic", kinetic / COUNT, { chart = "energy" })
  plot("total", (kinetic + GRAVITY * height) / COUNT, { chart = "energy" })
  plot("gap", self.tips[1].location:distance(self.tips[COUNT].location))
end

function App:draw()
  self.world:draw()
  draw.circle(V.zero, 0.05, "#e8ecf4")
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
