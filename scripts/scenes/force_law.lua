-- Write your own gravity: orbits close when the pull falls with the square of the distance.
-- Move the exponent off 2 and they turn into rosettes. R starts again.
window.title = "Force law"
window.background = "#0b0e1a"
window.fade = 0.03

local CENTRE = window.size / 2
local REACH, SPEED = 150, 160 -- of a circular orbit, whatever the exponent

local Sun = class("Sun", Zone)

-- Edit this and save: the planets follow the new law at once.
function Sun:force(planet)
  local offset = CENTRE - planet.location
  local distance = offset:magnitude()
  if distance < 12 then return nil end
  local exponent = param("exponent", 2.0, { min = -1, max = 2.9 })
  return offset / distance * (planet.mass * SPEED ^ 2 / REACH * (REACH / distance) ^ exponent)
end

local App = class("App", Scene)

function App:init()
  self.world = World()
  Sun(self.world)
  local count = param("planets", 60, { min = 1, max = 5000 })
  local pace = param("pace", 0.65, { min = 0.4, max = 1 })
  self.world:spawn(count, function(i)
    local share = i / count
    local outward, distance = V.from_angle(2 * math.pi * share), 200 + 40 * (i % 3)
    return {
      location = CENTRE + outward * distance,
      velocity = outward:perp() * (pace * SPEED * math.sqrt(REACH / distance)),
      radius = 2,
      solid = false,
      color = hsl(share, 0.8, 0.65),
    }
  end)
end

-- Short steps keep the close passes true.
function App:update(dt)
  for _ = 1, 8 do self.world:step(dt / 8) end
end

function App:draw()
  draw.circle(CENTRE, 12, "gold")
  self.world:draw()
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
