-- The same shots with and without air: drag shortens the arc and steepens its end.
-- R starts again.
window.title = "Projectile"
window.view = { V(-1, 14), V(21, -2.5) } -- metres

local GRAVITY = V(0, -9.8)
local AIR, VACUUM = "#5aa9ff", "#ffb347"

local Shot = class("Shot", Body)
Shot.radius, Shot.solid = 0.16, false

function Shot:init(world, degrees, color)
  local speed = param("speed", 14.0, { min = 4, max = 14 })
  local velocity = V.from_angle(math.rad(degrees), speed)
  Body.init(self, world, { location = V(0, 0.16), velocity = velocity, color = color })
  self.degrees, self.path = degrees, { self.location }
end

-- It sticks where it lands.
function Shot:on_hit(_, hit)
  self.location, self.velocity, self.fixed = hit.location + V(0, self.radius), V.zero, true
  table.insert(self.path, self.location)
  local name = self.color == AIR and "range in air" or "range in vacuum"
  plot(name, hit.location.x, { x = self.degrees, chart = "range" })
end

function Shot:update()
  if not self.fixed then table.insert(self.path, self.location) end
end

function Shot:draw()
  draw.path(self.path, { stroke = self.color .. "b0", width = 2 })
  Body.draw(self)
end

local function volley(color)
  local world = World({ gravity = GRAVITY })
  Wall(world, { from = V(-30, 0), to = V(60, 0) })
  for degrees = 15, 75, 10 do Shot(world, degrees, color) end
  return world
end

local App = class("App", Scene)

function App:init()
  self.vacuum, self.world = volley(VACUUM), volley(AIR)
  self.air = Zone(self.world)
end

function App:update(dt)
  if self.world.time > 6 then self:init() end
  self.air.drag_coefficient = -param("drag", 0.04, { max = 0.2 })
  self.air.flow = V(param("wind", 0.0, { min = -4, max = 10 }), 0)
  self.world:step(dt)
  self.vacuum:step(dt)
end

function App:draw()
  draw.rect(V(10, -1.25), V(22, 2.5), "#1e2333")
  for x = 0, 20, 5 do draw.text(x .. " m", V(x, -0.5), { fill = "#8a93a8", align = "center" }) end
  self.vacuum:draw()
  self.world:draw()
  draw.text("in a vacuum", V(20, 12.8), { fill = VACUUM, size = 26, align = "right" })
  draw.text("in air", V(20, 11.7), { fill = AIR, size = 26, align = "right" })
end

function App:button_down(button)
  if button == "r" then self:restart() end
end

return App
