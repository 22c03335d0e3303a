-- A piston squeezes a gas and heats it, and the speeds keep the shape of Maxwell's curve.
-- R starts again.
window.title = "Piston"

local COUNT = param("molecules", 600, { min = 50, max = 2000 })
local LEFT, RIGHT, TOP, BOTTOM = 40, 700, 40, 320
local SPEED, FASTEST, BINS = 220, 800, 32

-- From teal when slow to amber when fast.
local function heat(speed)
  return hsl((0.47 + 0.63 * math.min(speed / 520, 1)) % 1, 0.9, 0.66)
end

local Piston = class("Piston", Wall)

function Piston:update(dt)
  local phase = 2 * math.pi * clock.time / param("period", 14.0, { min = 4, max = 60 })
  local squeeze = param("stroke", 0.55, { max = 0.75 }) * (1 - math.cos(phase)) / 2
  local target = RIGHT - (RIGHT - LEFT) * squeeze
  self.velocity = V((target - self.location.x) / dt, 0):limit(400)
end

function Piston:draw()
  draw.rect(self.location + V(200, 0), V(400, 18), "#5b6580")
  draw.rect(self.location + V(11, 0), V(22, BOTTOM - TOP), "#aab3c8")
end

local App = class("App", Scene)

function App:init()
  self.world = World()
  Wall(self.world, { points = { V(760, TOP), V(LEFT, TOP), V(LEFT, BOTTOM), V(760, BOTTOM) } })
  self.piston = Piston(self.world, { from = V(RIGHT, TOP), to = V(RIGHT, BOTTOM) })
  self.world:spawn(COUNT, function()
    return {
      location = V(random(LEFT + 5, RIGHT - 5), random(TOP + 5, BOTTOM - 5)),
      velocity = V.from_angle(random(2 * math.pi), SPEED),
      radius = 70 / math.sqrt(COUNT),
    }
  end)
end

function App:update(dt)
  self.world:step(dt)
  self.temperature, self.speeds = self.world:kinetic_energy() / COUNT, {}
  for molecule in self.world:bodies() do
    table.insert(self.speeds, molecule.velocity:magnitude())
    molecule.color = heat(self.speeds[#self.speeds])
  end
  plot("temperature", self.temperature)
  plot("length", self.piston.location.x - LEFT)
  plot.histogram("speeds", self.speeds)
end

function App:draw()
  self.world:draw()
  local width, counts, curve = FASTEST / BINS, {}, {}
  for _, speed in ipairs(self.speeds) do
    counts[speed // width] = (counts[speed // width] or 0) + 1
  end
  local function place(speed, density) return V(LEFT + 0.9 * speed, 560 - 48000 * density) end
  for bin = 0, BINS - 1 do
    local speed = (bin + 0.5) * width
    local top = place(speed, (counts[bin] or 0) / COUNT / width)
    draw.rect(top:lerp(place(speed, 0), 0.5), V(19, 560 - top.y), heat(speed))
  end
  for speed = 0, FASTEST, 8 do
    local density = speed / self.temperature * math.exp(-speed ^ 2 / 2 / self.temperature)
    table.insert(curve, place(speed, density))
  end
  draw.path(curve, { width = 2.5 })
  draw.text("speed", V(760, 568), { fill = "#8a93a8", align = "right" })
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
