-- Kepler's laws: planets run on ellipses, and sweep out equal areas in equal times.
-- Throw a planet with the mouse. R starts again.
window.title = "Orbits"
window.background = "#0b0e1a"
window.view = { V(-2.3, 2.4), V(3.5, -1.95) } -- astronomical units, years and solar masses

local G = 4 * math.pi ^ 2
local ECCENTRICITY = param("eccentricity", 0.4, { max = 0.7 })
local COLORS = { "#ffb347", "#ff5d73", "#b678ff", "#4f8cff", "#5ce1c6" }

local Planet = class("Planet", Body)
Planet.radius, Planet.solid = 0.06, false

-- The wedge is what it swept in the last 12 ticks: its shape changes, and its area does not.
function Planet:draw()
  self.swept = self.swept or {}
  table.insert(self.swept, self.location)
  if #self.swept > 13 then table.remove(self.swept, 1) end
  draw.polygon({ scene.sun.location, table.unpack(self.swept) }, self.color .. "40")
  Body.draw(self)
end

local App = class("App", Scene)

function App:init()
  self.world = World({ attraction = G })
  self.sun = Body(self.world, { radius = 0.1, solid = false, color = "#fff1c4" })
  self.planets = {}
  for i, color in ipairs(COLORS) do
    local axis = 0.4 + 0.3 * i -- half of the ellipse's length
    local nearest, outward = axis * (1 - ECCENTRICITY), V.from_angle(2.9 + 0.12 * i)
    self.planets[i] = Planet(self.world, {
      location = outward * nearest,
      velocity = outward:perp() * math.sqrt(G * (1 + ECCENTRICITY) / nearest),
      mass = 3e-6 * param("earth_masses", 1, { min = 1, max = 300 }),
      trail = math.floor(110 * axis ^ 1.5),
      color = color,
    })
  end
end

-- Short steps keep the close passes true.
function App:update(dt)
  local years = dt * param("years_a_second", 0.7, { min = 0.1, max = 2 })
  for _ = 1, 40 do self.world:step(years / 40) end
  for i, planet in ipairs(self.planets) do
    plot("planet " .. i, planet.location:distance(self.sun.location), { chart = "distance" })
  end
end

function App:draw()
  for i = 1, 8 do draw.circle(self.sun.location, 0.1 + 0.004 * i ^ 2, "#ffb34712") end
  self.world:draw()
  self.sun:draw()
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
