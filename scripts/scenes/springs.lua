-- Resonance: a bar shakes a row of springs, and the one that shares its rhythm swings most.
-- Each shows its own frequency. Pull the weights with the mouse. R starts again.
window.title = "Springs"
window.view = { V(0, 0.7), V(8, -5.3) } -- metres

local COUNT, LENGTH, SHAKE = 11, 2.5, 0.12

local Coil = class("Coil", Spring)

function Coil:draw()
  local top, bottom = self.a.location, self.b.location
  local across, points = (bottom - top):perp():with_length(0.13), {}
  for i = 0, 120 do
    local swing = (i > 8 and i < 104) and math.sin(i * math.pi / 4) or 0
    table.insert(points, top:lerp(bottom, i / 120) + across * swing)
  end
  draw.path(points, { stroke = self.b.color .. "c0", width = 2 })
end

local App = class("App", Scene)

function App:init()
  self.world = World() -- with no gravity, which would only shift where the weights rest
  self.coils, self.phase = {}, 0
  for i = 1, COUNT do
    local x, hertz = 8 * i / (COUNT + 1), 0.7 + 0.05 * i
    local color = hsl((0.47 + 0.63 * (i - 1) / (COUNT - 1)) % 1, 0.9, 0.66)
    self.coils[i] = Coil(self.world, {
      a = Body(self.world, { location = V(x, 0), radius = 0, fixed = true, solid = false }),
      b = Body(self.world, { location = V(x, -LENGTH), radius = 0.22, color = color }),
      stiffness = (2 * math.pi * hertz) ^ 2,
    })
    self.coils[i].hertz = hertz
  end
end

function App:update(dt)
  self.phase = self.phase + 2 * math.pi * param("hertz", 1.0, { min = 0.5, max = 1.5 }) * dt
  for _, coil in ipairs(self.coils) do
    coil.a.velocity = V(0, (SHAKE * math.sin(self.phase) - coil.a.location.y) / dt)
    coil.damping = param("damping", 0.5, { min = 0.4, max = 4 })
  end
  self.world:step(dt)
  plot("bar", self.coils[1].a.location.y, { chart = "height" })
  plot("middle weight", self.coils[6].b.location.y + LENGTH, { chart = "height" })
end

function App:draw()
  self.world:draw()
  local bar = self.coils[1].a.location.y
  draw.line(V(0.4, bar), V(7.6, bar), { stroke = "#5b6580", width = 14 })
  for _, coil in ipairs(self.coils) do
    local label = { fill = coil.b.color, align = "center" }
    draw.text(("%.2f"):format(coil.hertz), V(coil.a.location.x, -4.9), label)
  end
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
