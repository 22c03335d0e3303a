-- A particle system: drops are born, fly on parabolas and die, so their number levels off.
-- Drag the nozzle with the mouse. R starts again.
window.title = "Fountain"
window.view = { V(-4, 5.6), V(4, -0.4) } -- metres
window.fade = 0.3

local LIFE = 2.5 -- seconds

local Drop = class("Drop", Body)
Drop.solid, Drop.draggable, Drop.restitution = false, false, 0.35
Drop.age = 0

function Drop:update(dt)
  self.age = self.age + dt
  if self.age > LIFE then return self:remove() end
  local share = self.age / LIFE
  self.color = hsl(0.45 + 0.4 * share, 0.9, 0.8 - 0.2 * share, 1 - share ^ 3)
end

local App = class("App", Scene)

function App:init()
  self.world = World({ gravity = V(0, -9.8) })
  Wall(self.world, { from = V(-20, 0), to = V(20, 0) })
  self.nozzle = { location = V(0, 0.2), radius = 0.16 }
  self.draggables = { self.nozzle }
end

function App:update(dt)
  local speed = param("speed", 10.0, { min = 2, max = 12 })
  local spread = param("spread", 0.14, { max = 0.6 })
  for _ = 1, param("drops_a_tick", 15, { min = 1, max = 60 }) do
    local jet = random.pick({ -1, 0, 0, 1 })
    local lean = spread * (1.6 * jet + random.gaussian(0, 0.25))
    local velocity = V(0, speed * (1 - 0.2 * math.abs(jet)) * random(0.92, 1)):rotate(lean)
    local radius = random(0.01, 0.028)
    Drop(self.world, { location = self.nozzle.location, velocity = velocity, radius = radius })
  end
  self.world:step(dt)
  plot("drops", self.world.body_count)
end

function App:draw()
  draw.rect(V(0, -0.2), V(8, 0.4), "#1e2333")
  self.world:draw()
  draw.circle(self.nozzle.location, self.nozzle.radius, "#ffb347")
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
