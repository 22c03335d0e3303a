-- An elastic gas: a few fast balls share their energy with a cold crowd.
-- Drag the piston to squeeze the gas and heat it. R starts again.
window.title = "Gas"

local COLUMNS, ROWS, SPACING = 32, 28, 20
local FAST = param("speed", 500, { min = 50, max = 1000 })

local Molecule = class("Molecule", Body)
Molecule.radius = param("radius", 5.0, { min = 1, max = 9 })

-- From teal at rest to amber when fast.
function Molecule:update()
  local heat = math.min(self.velocity:magnitude() / (FAST / 2), 1)
  self.color = hsl((0.47 + 0.63 * heat) % 1, 0.9, 0.66)
end

local App = class("App", Scene)

function App:init()
  self.world = World({ edges = "bounce" })
  Wall(self.world, { from = V(700, 0), to = V(700, window.size.y), draggable = true })
  for column = 1, COLUMNS do
    for row = 1, ROWS do
      Molecule(self.world, {
        location = V(column, row) * SPACING + V(10, 10),
        velocity = V.from_angle(random(2 * math.pi), column <= 2 and FAST or 0),
      })
    end
  end
end

function App:update(dt)
  self.world:step(dt)
  plot("energy", self.world:kinetic_energy())
  local speeds = {}
  for body in self.world:bodies() do speeds[#speeds + 1] = body.velocity:magnitude() end
  plot.histogram("speeds", speeds)
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
