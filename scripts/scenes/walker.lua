-- Random walkers spread with the square root of the number of steps, as the ring does.
-- Five of them leave a track. R starts again.
window.title = "Random walkers"
window.view = { V(-64, 48), V(64, -48) } -- in steps

local COUNT = param("walkers", 1000, { min = 5, max = 5000 })
local COLORS = { "#5ce1c6", "#4f8cff", "#b678ff", "#ff5d73", "#ffb347" }
local STEPS_A_TICK, LAST_STEP = 3, 2400

local App = class("App", Scene)

function App:init()
  self.steps, self.centre, self.walkers, self.tracks = 0, V.zero, {}, {}
  for i = 1, COUNT do self.walkers[i] = V.zero end
  for i = 1, #COLORS do self.tracks[i] = { V.zero } end
end

function App:step()
  local drift = V(param("drift", 0.0, { min = -0.05, max = 0.05 }), 0)
  for i, location in ipairs(self.walkers) do
    self.walkers[i] = location + V.from_angle(random(2 * math.pi)) + drift
  end
  for i, track in ipairs(self.tracks) do table.insert(track, self.walkers[i]) end
  self.steps, self.centre = self.steps + 1, self.centre + drift
end

function App:update()
  if self.steps >= LAST_STEP then self:init() end
  for _ = 1, STEPS_A_TICK do self:step() end
  local squares = 0
  for _, location in ipairs(self.walkers) do squares = squares + location:magnitude_squared() end
  plot("mean squared distance", squares / COUNT, { chart = "spread" })
  plot("steps", self.steps, { chart = "spread" })
end

function App:draw()
  for _, location in ipairs(self.walkers) do draw.circle(location, 0.25, "#8a93a880") end
  draw.circle(self.centre, math.sqrt(self.steps), { stroke = "#e8ecf4a0", width = 2 })
  for i, track in ipairs(self.tracks) do
    draw.path(track, COLORS[i] .. "d0")
    draw.circle(self.walkers[i], 0.8, { fill = COLORS[i], stroke = "white" })
  end
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
