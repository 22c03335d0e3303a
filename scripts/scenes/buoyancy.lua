-- A floating ball sinks until it has pushed aside its own weight of water.
-- Each shows its density. Push them under with the mouse. R starts again.
window.title = "Buoyancy"
window.view = { V(-4, 2.6), V(4, -3.4) } -- metres

local GRAVITY, RADIUS = 9.8, 0.48
local DENSITIES = { 0.1, 0.3, 0.5, 0.7, 0.9, 1.3 }
local COLORS = { "#ffb347", "#ff8a5c", "#ff5d73", "#e86bc1", "#b678ff", "#8a93a8" }

local function surface(x)
  return param("waves", 0.08, { max = 0.3 }) * math.sin(1.6 * x - 2 * clock.time)
end

-- The share of a ball's area that lies under the surface.
local function submerged(ball)
  local height = (ball.location.y - surface(ball.location.x)) / ball.radius
  height = clamp(height, -1, 1)
  return (math.acos(height) - height * math.sqrt(1 - height ^ 2)) / math.pi
end

local Water = class("Water", Zone)

function Water:force(ball)
  local area = math.pi * ball.radius ^ 2 * submerged(ball)
  local lift = V(0, param("water_density", 1.0, { min = 0.2, max = 1.6 }) * GRAVITY)
  return (lift - ball.velocity * param("thickness", 3.0, { max = 10 })) * area
end

local App = class("App", Scene)

function App:init()
  self.world = World({ gravity = V(0, -GRAVITY), edges = "bounce" })
  Water(self.world)
  self.balls = {}
  for i, density in ipairs(DENSITIES) do
    self.balls[i] = Body(self.world, {
      location = V(1.25 * (i - 3.5), 0.8 + 0.2 * i),
      radius = RADIUS,
      mass = density * math.pi * RADIUS ^ 2,
      restitution = 0.3,
      color = COLORS[i],
    })
  end
end

function App:update(dt)
  self.world:step(dt)
  for i, ball in ipairs(self.balls) do
    plot(tostring(DENSITIES[i]), ball.location.y, { chart = "height" })
  end
end

function App:draw()
  self.world:draw()
  local outline = {}
  for i = -40, 40 do table.insert(outline, V(i / 10, surface(i / 10))) end
  draw.path(outline, { stroke = "#8fd0ff", width = 3 })
  table.insert(outline, V(4, -3.4))
  table.insert(outline, V(-4, -3.4))
  draw.polygon(outline, "#3f86ff58")
  for i, ball in ipairs(self.balls) do
    draw.text(DENSITIES[i], ball.location + V(0, RADIUS + 0.36), { size = 22, align = "center" })
  end
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
