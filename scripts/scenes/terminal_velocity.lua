-- Falling balls stop gaining speed when drag matches weight, the heavier ones later.
-- The rings are a strobe: even gaps mean a steady speed. R starts again.
window.title = "Terminal velocity"
window.view = { V(0, 1), V(10, -6.5) } -- metres

local COLORS = { "#5ce1c6", "#56b8e6", "#4f8cff", "#b678ff", "#e86bc1", "#ff5d73", "#ffb347" }
local FLOOR, SLOW_MOTION = -6.2, 3

local Ball = class("Ball", Body)
Ball.restitution = 0

function Ball:init(world, mass)
  local location, radius = V(mass * 1.25, 0), 0.12 * mass ^ (1 / 3)
  Body.init(self, world, { location = location, mass = mass, radius = radius })
  self.color, self.marks = COLORS[mass], { location }
end

function Ball:update()
  if clock.tick % 15 == 0 then table.insert(self.marks, self.location) end
end

function Ball:draw()
  local ring = { stroke = self.color .. "90", fill = self.color .. "20" }
  for _, mark in ipairs(self.marks) do draw.circle(mark, self.radius * 0.6, ring) end
  Body.draw(self)
  local label, top = { fill = self.color, align = "center" }, self.marks[1]
  draw.text(("%.0f kg"):format(self.mass), top + V(0, 0.8), label)
  draw.text(("%.1f m/s"):format(self.velocity:magnitude()), top + V(0, 0.52), label)
end

local App = class("App", Scene)

function App:init()
  self.world = World()
  self.air = Zone(self.world)
  Wall(self.world, { from = V(0, FLOOR), to = V(10, FLOOR) })
  for mass = 1, #COLORS do Ball(self.world, mass) end
end

function App:update(dt)
  if self.world.time > 3.5 then self:init() end
  self.world.gravity = V(0, -param("gravity", 9.8, { min = 1, max = 25 }))
  self.air.drag_coefficient = -param("drag", 2.5, { max = 10 })
  self.world:step(dt / SLOW_MOTION)
  for ball in self.world:bodies() do
    plot(("%.0f kg"):format(ball.mass), ball.velocity:magnitude(), { chart = "speed" })
  end
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
