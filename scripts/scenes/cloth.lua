-- Cloth is a net of small weights and springs, here hung out in a gusty wind.
-- Pull it with the mouse. R starts again.
window.title = "Cloth"
window.view = { V(-0.8, 0.5), V(4.6, -3.55) } -- metres

local COLUMNS, ROWS, GAP = 31, 20, 0.125
local STIFFNESS = param("stiffness", 6000, { min = 2000, max = 50000 })

local Wind = class("Wind", Zone)

function Wind:force(knot)
  local x, y = knot.location:unpack()
  local gust = noise(0.9 * x - 1.3 * clock.time, 0.7 * y)
  return V(gust * 2 - 0.5, gust - 0.4) * param("wind", 3.5, { max = 12 })
end

local App = class("App", Scene)

function App:init()
  self.world = World({ gravity = V(0, -9.8) })
  Wind(self.world, { damping = param("damping", 0.6, { max = 5 }) })
  self.knots = {}
  for row = 1, ROWS do
    self.knots[row] = {}
    for column = 1, COLUMNS do self:tie(row, column) end
  end
end

function App:tie(row, column)
  local is_peg = row == 1 and column % 6 == 1
  local knot = Body(self.world, {
    location = V(column - 1, 1 - row) * GAP * V(0.9, 1),
    radius = GAP / 2,
    solid = false,
    fixed = is_peg,
    draggable = true,
  })
  self.knots[row][column] = knot
  local function thread(other)
    Spring(self.world, { a = other, b = knot, length = GAP, stiffness = STIFFNESS, damping = 5 })
  end
  if column > 1 then thread(self.knots[row][column - 1]) end
  if row > 1 then thread(self.knots[row - 1][column]) end
end

-- A patch is darker the more it is bunched up, which shows the folds.
function App:draw()
  for row = 2, ROWS do
    local above, below = self.knots[row - 1], self.knots[row]
    for column = 2, COLUMNS do
      local a, b = above[column - 1].location, above[column].location
      local c, d = below[column].location, below[column - 1].location
      local fullness = math.min(math.abs((c - a):cross(d - b)) / (2 * GAP ^ 2), 1.2)
      local hue = (0.47 + 0.63 * (column + row) / (COLUMNS + ROWS)) % 1
      local color = hsl(hue, 0.8, 0.25 + 0.4 * fullness)
      draw.polygon({ a, b, c, d }, { fill = color, stroke = "#14171f50", width = 1 })
    end
  end
  for column = 1, COLUMNS, 6 do draw.circle(self.knots[1][column].location, 0.05, "#e8ecf4") end
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
