-- Three rules about its neighbours, and no leader, make a crowd of birds into flocks.
-- Hold the mouse button to scatter them. R starts again.
window.title = "Flock"

local COUNT = param("birds", 400, { min = 10, max = 3000 })
local SPEED = 130

local Bird = class("Bird", Body)
Bird.solid, Bird.draggable = false, false

function Bird:update()
  local _, centre, heading, away = self:crowd(param("sight", 40, { min = 10, max = 100 }))
  self:apply_force((heading - self.velocity) * param("alignment", 5.0, { max = 10 }))
  self:apply_force(centre * param("cohesion", 5.0, { max = 20 }))
  self:apply_force(away:limit(1) * 100 * param("separation", 6.0, { max = 20 }))
  local escape = self.world:offset(mouse.location, self.location)
  if mouse.down() and escape:magnitude() < 120 then self:apply_force(escape:with_length(1500)) end
end

-- Its colour tells its heading.
function Bird:draw()
  local ahead, here = self.velocity:with_length(8), self.location
  local wing = ahead:perp() * 0.55
  local color = hsl((0.785 + 0.315 * math.sin(ahead:angle())) % 1, 0.9, 0.66)
  draw.polygon({ here + ahead, here - ahead + wing, here - ahead / 2, here - ahead - wing }, color)
end

local App = class("App", Scene)

function App:init()
  self.world = World({ edges = "wrap" })
  for _ = 1, COUNT do
    local velocity = V.from_angle(random(2 * math.pi), SPEED)
    Bird(self.world, { location = V.rand() * window.size, velocity = velocity })
  end
end

function App:update(dt)
  self.world:step(dt)
  for bird in self.world:bodies() do bird.velocity = bird.velocity:with_length(SPEED) end
  plot("order", self.world:momentum():magnitude() / (COUNT * SPEED)) -- 1 when all fly one way
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
