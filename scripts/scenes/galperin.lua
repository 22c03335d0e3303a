-- A heavy ball drives a light one against a wall, and their impacts count out the digits of pi.
-- The keys 1 to 6 choose how many digits. R starts again.
window.title = "Galperin's billiards"
window.view = { V(-1, 4.5), V(9, -3) }

local App = class("App", Scene)

function App:init()
  self:set_up(param("digits", 4, { min = 1, max = 6 }))
end

function App:set_up(digits)
  self.world = World()
  Wall(self.world, { from = V(0, -1.5), to = V(0, 1.5) })
  self.light = Body(self.world, { location = V(2.5, 0), radius = 0.3, color = "#5ce1c6" })
  self.heavy = Body(self.world, {
    location = V(7, 0),
    velocity = V(-1, 0),
    mass = 100 ^ (digits - 1),
    radius = 0.3 + 0.15 * (digits - 1),
    color = "#ff5d73",
  })
end

function App:update(dt)
  self.world:step(dt)
  plot("impacts", self.world.hit_count)
end

function App:draw()
  self.world:draw()
  draw.text(("%d"):format(self.world.hit_count), V(4, 3.6), { size = 72, align = "center" })
  draw.text("impacts", V(4, 2.5), { fill = "grey", size = 20, align = "center" })
  for _, ball in ipairs({ self.light, self.heavy }) do
    local below = ball.location - V(0, ball.radius + 0.15)
    draw.text(("%.0f kg"):format(ball.mass), below, { fill = ball.color, align = "center" })
  end
end

function App:button_down(button)
  if button == "r" then self:restart() end
  if button:find("^[1-6]$") then self:set_up(tonumber(button)) end
end

return App
