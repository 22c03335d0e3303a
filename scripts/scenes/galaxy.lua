-- Every star pulls on every other, and a smooth, spinning disc grows spiral arms.
-- Drag the core with the mouse. R starts again.
window.title = "Galaxy"
window.background = "#05070f"
window.view = { V(-1.8, 1.35), V(1.8, -1.35) }

local COUNT = param("stars", 8000, { min = 200, max = 30000 })
local DISC = param("disc_mass", 0.25, { min = 0.01, max = 0.8 }) -- the core has the rest of 1
local SOFTENING = param("softening", 0.08, { min = 0.04, max = 0.2 })

-- A star on a circle round all the mass that lies further in.
local function star(i)
  local share = i / COUNT
  local distance, outward = 0.07 + share, V.from_angle(i * 2.39996 + random(0.3))
  local pull = (1 - DISC + DISC * share) * distance / (distance ^ 2 + SOFTENING ^ 2) ^ 1.5
  return {
    location = outward * distance,
    velocity = outward:perp() * math.sqrt(pull * distance),
    mass = DISC / COUNT,
    radius = random(0.004, 0.01),
    solid = false,
    draggable = false,
    color = hsl((1.12 - 0.6 * share ^ 0.7) % 1, 0.95, 0.72, 0.75),
  }
end

local App = class("App", Scene)

function App:init()
  self.world = World({ attraction = 1, softening = SOFTENING })
  self.core = Body(self.world, { mass = 1 - DISC, radius = 0.04, solid = false, color = "#fff1c4" })
  self.world:spawn(COUNT, star)
end

-- The arms stir the stars and so wear themselves out; then a new galaxy is made.
function App:update(dt)
  if self.world.time > 20 then self:init() end
  self.world:step(dt)
end

function App:draw()
  for i = 1, 8 do draw.circle(self.core.location, 0.04 + 0.003 * i ^ 2, "#ffb34708") end
  self.world:draw()
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
