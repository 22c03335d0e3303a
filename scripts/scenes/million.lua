-- A million specks ride a flow of eddies, written as a force law in Lua.
-- Drag the whirlpool with the mouse. R starts again.
window.title = "A million"
window.background = "#05070f"

local COUNT = param("bodies", 1000000, { min = 1000, max = 2000000 })
local BANDS = { "#ff5d7360", "#ffb34760", "#5ce1c660", "#4f8cff60", "#b678ff60" }

local Flow = class("Flow", Zone)

function Flow:update()
  self.speed = param("speed", 70, { max = 200 })
  self.grip = param("grip", 12, { min = 1, max = 40 })
end

-- Two crossed waves make the eddies. With a weak grip, specks are flung out of them.
function Flow:force(speck)
  local phase = speck.location / window.size * (2 * math.pi)
  local wind = V(math.sin(2 * phase.y + clock.time * 0.4), math.cos(3 * phase.x - clock.time * 0.3))
  return (wind * self.speed - speck.velocity) * self.grip
end

local Whirlpool = class("Whirlpool", Zone)

function Whirlpool:force(speck)
  local offset = (speck.location - self.location) / self.radius
  return offset:perp() * (1 - offset:magnitude()) * param("whirl", 8000, { max = 20000 })
end

function Whirlpool:draw()
  draw.circle(self.location, self.radius, { stroke = "#ffffff30" })
end

local App = class("App", Scene)

function App:init()
  self.world = World({ edges = "wrap" })
  self.world:spawn(COUNT, function(i)
    local depth = (i - 1) / COUNT
    return {
      location = V(random(), depth) * window.size,
      radius = 0.6,
      solid = false,
      color = BANDS[1 + math.floor(depth * 10) % #BANDS],
    }
  end)
  Flow(self.world)
  Whirlpool(self.world, { location = window.size / 2, radius = 130, draggable = true })
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
