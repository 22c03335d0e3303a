-- For `./dev lint`: in a folder made by `moonpool new`, lua-language-server must object to each
-- marked line and to no other.
-- luacheck: ignore
local wire = require "wire"

---@class Mistakes: Scene
local App = class("Mistakes", Scene)

function App:init()
  self.world = World({ gravity = V(0, 10) })
  self.world:step(1)
  self.world:stepp(1) -- wrong
  self.world:step("fast") -- wrong
  self.world:step() -- wrong
  World({ gravity = 10 }) -- wrong
  World({ edges = "bouncy" }) -- wrong
  local ball = Body(self.world, { mass = 2 })
  Body(self.world, { mass = "heavy" }) -- wrong
  print(ball.velocity:magnitude())
  print(ball.position) -- wrong
  print(ball.velocity:size()) -- wrong
  ball.radius = V(1, 1) -- wrong
  ball:apply_force(3) -- wrong
  for body in self.world:bodies() do print(body.speed) end -- wrong
  self:restrat() -- wrong
  Bdoy(self.world) -- wrong
  print(os.time()) -- wrong
end

function App:draw()
  draw.circle(V(1, 2), 3, "red")
  draw.circle(1, 2, 3) -- wrong
  draw.cirlce(V(1, 2), 3) -- wrong
  draw.text("a", V.zero, { align = "middle" }) -- wrong
  window.titel = "a" -- wrong
  print(clock.ticks) -- wrong
  print(keyboard.up("a")) -- wrong
end

-- A subclass may have arguments and fields of its own, with no annotations.
local Spark = class("Spark", Body)
function Spark:init(life, world) Body.init(self, world) self.life = life end
function Spark:update() self.life = self.life - self.velocity.x end
print(Spark(3, World(), "extra").life, Spark().anything)

print((wire.time >> wire.integral(0)):step(1))
print(wire.integrate(0)) -- wrong
print(wire.during("long")) -- wrong
print((wire.time * 2):stop()) -- wrong

return App
