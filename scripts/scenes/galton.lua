-- Galton's board: many small chances, left or right, add up to a bell curve.
-- R starts again.
window.title = "Galton board"
window.view = { V(-16, 24), V(16, 0) } -- in gaps between pegs

local ROWS = param("rows", 12, { min = 6, max = 12 })
local BEADS = param("beads", 900, { min = 50, max = 1200 })
local RADIUS, BIN_TOP, HALF_WIDTH = 0.16, 10, 15

local Bead = class("Bead", Body)
Bead.radius, Bead.solid = RADIUS, false -- until it is in a bin, so that each falls on its own

local Peg = class("Peg", Wall)

function Peg:init(world, centre)
  local ring = {}
  for i = 0, 12 do ring[i + 1] = centre + V.from_angle((i + 3) * math.pi / 6, 0.14) end
  Wall.init(self, world, { points = ring })
end

function Peg:draw()
  draw.circle(self.location, 0.14, "#5b6580")
end

local App = class("App", Scene)

function App:init()
  self.world = World({ gravity = V(0, -20), edges = "bounce" })
  Zone(self.world, { location = V(0, 18), size = V(32, 16), damping = 2, color = "transparent" })
  for row = 1, ROWS do
    for x = -HALF_WIDTH + (row + ROWS) % 2 / 2, HALF_WIDTH do
      Peg(self.world, V(x, BIN_TOP + 0.5 + ROWS - row))
    end
  end
  for x = -HALF_WIDTH, HALF_WIDTH do
    Wall(self.world, { from = V(x, 0), to = V(x, BIN_TOP), color = "#39415a" })
  end
  self.falling, self.landed = {}, {}
end

function App:pour()
  table.insert(self.falling, Bead(self.world, {
    location = V(random(-0.3, 0.3), BIN_TOP + ROWS + 1.5),
    velocity = V(0, -9),
    restitution = param("restitution", 0.55, { min = 0.45, max = 0.8 }),
    color = "#e8ecf4",
  }))
end

-- A bead takes the colour of the bin that it enters.
function App:count_landings()
  for i = #self.falling, 1, -1 do
    local bead = self.falling[i]
    if bead.location.y < BIN_TOP then
      local bin = math.floor(bead.location.x) + 0.5
      bead.color = hsl((1.1 - math.min(math.abs(bin) / 10, 0.63)) % 1, 0.9, 0.66)
      bead.solid = true
      table.insert(self.landed, bin)
      table.remove(self.falling, i)
    end
  end
end

function App:update(dt)
  for _ = 1, 2 do
    if #self.falling + #self.landed < BEADS then self:pour() end
    self.world:step(3 * dt)
  end
  self:count_landings()
  plot.histogram("bins", self.landed)
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
