-- Felt slows every ball at one steady rate, until it stops or drops into a pocket.
-- Click to shoot towards the mouse, harder the further away. Left alone, it plays by itself.
window.title = "Billiards"
window.view = { V(-1.2, 0.9), V(1.2, -0.9) } -- metres

local TABLE, RADIUS, SPOT = V(2.1, 1.2), 0.04, V(-0.55, 0)
local COLORS = { "#ffb347", "#4f8cff", "#ff5d73", "#b678ff", "#5ce1c6" }

local Ball = class("Ball", Body)
Ball.radius, Ball.restitution, Ball.draggable = RADIUS, 0.96, false

function Ball:draw()
  draw.circle(self.location + V(0.2, -0.25) * RADIUS, RADIUS, "#00000050")
  Body.draw(self)
  draw.circle(self.location + V(-0.3, 0.35) * RADIUS, RADIUS / 4, "#ffffff90")
end

local Pocket = class("Pocket", Zone)

function Pocket:on_enter(ball)
  if ball ~= scene.cue then return ball:remove() end
  ball.location, ball.velocity = SPOT, V.zero
end

local App = class("App", Scene)

function App:init()
  self.world = World({ bounds = { -TABLE / 2, TABLE / 2 }, edges = "bounce" })
  self.felt = Zone(self.world, { size = TABLE, color = "#17705f" })
  for x = -1, 1 do
    for y = -1, 1, 2 do
      Pocket(self.world, { location = TABLE / 2 * V(x, y), radius = 0.08, color = "#0a0c12" })
    end
  end
  self.cue = Ball(self.world, { location = SPOT, color = "#f4f1e8" })
  for row = 0, 4 do
    for place = 0, row do
      local offset = V(row * math.sqrt(3), 2 * place - row) * RADIUS * 1.01 + V.rand() * 0.0004
      Ball(self.world, { location = V(0.45, 0) + offset, color = COLORS[(row + place) % 5 + 1] })
    end
  end
  self.patience = 0.75 -- seconds of rest before it shoots by itself
end

function App:shoot(direction, strength)
  self.cue.velocity = direction:with_length(strength * param("power", 4.0, { min = 1, max = 8 }))
end

function App:play_alone()
  if self.world.body_count == 1 then return self:init() end
  for ball in self.world:bodies() do
    if ball ~= self.cue then return self:shoot(ball.location - self.cue.location, 1) end
  end
end

function App:update(dt)
  self.felt.friction = param("felt", 0.3, { min = 0.05, max = 1 })
  self.world:step(dt)
  if self.world:kinetic_energy() == 0 then self.patience = self.patience - dt end
  if self.patience <= 0 then
    self.patience = 2
    self:play_alone()
  end
  plot("cue ball's speed", self.cue.velocity:magnitude())
end

function App:draw()
  draw.rect(V.zero, TABLE + V.one * 0.22, { fill = "#3b2a2a", stroke = "#5c4038", width = 4 })
  draw.rect(V.zero, TABLE + V.one * 0.06, "#0f5246")
  self.world:draw()
  if self.world:kinetic_energy() > 0 then return end
  local from = self.cue.location
  local to = from + (mouse.location - from):with_length(3)
  local _, hit = self.world:raycast(from, to, { radius = RADIUS, ignore = self.cue })
  local stop = hit and hit.location + hit.normal * RADIUS or mouse.location
  draw.line(from, stop, "#ffffff60")
  draw.circle(stop, RADIUS, { stroke = "#ffffff90" })
end

function App:button_down(button)
  if button == "r" then self:restart() end
  if button ~= "mouse_left" then return end
  local aim = mouse.location - self.cue.location
  self:shoot(aim, math.min(aim:magnitude(), 1))
  self.patience = 30
end

return App
