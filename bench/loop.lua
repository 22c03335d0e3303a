-- The loop workload: the zones scene as an ordinary loop over objects. The same file runs in
-- Moonpool, Lua and LuaJIT. Prints nanoseconds a body-step.
local V = V or require "table_vector"
local count, steps = tonumber(os.getenv("COUNT")), tonumber(os.getenv("STEPS"))
local rounds = tonumber(os.getenv("ROUNDS"))

local GRAVITY, SIZE, ZERO = V(0, 0.005), V(800, 600), V(0, 0)
local areas = {
  { top = 120, bottom = 240, drag_coefficient = -0.02 },
  { top = 360, bottom = 480, drag_coefficient = 0.02 },
}

local Ball = {}
Ball.__index = Ball

function Ball:apply_force(force)
  self.acceleration = self.acceleration + force / self.mass
end

function Ball:update()
  local y = self.location.y
  for _, area in ipairs(areas) do
    if y >= area.top and y <= area.bottom then
      self:apply_force(self.velocity * (self.velocity:magnitude() * area.drag_coefficient))
    end
  end
  self.velocity = (self.velocity + self.acceleration + GRAVITY):limit(20)
  self.location = (self.location + self.velocity) % SIZE
  self.acceleration = ZERO
end

local seconds = 0
for _ = 1, rounds do
  local balls = {}
  for i = 1, count do
    balls[i] = setmetatable({
      location = V(math.random() * 800, math.random() * 600),
      velocity = V(math.random() - 0.5, math.random()),
      acceleration = ZERO,
      mass = 1 + math.random(),
    }, Ball)
  end
  local start = os.clock()
  for _ = 1, steps do
    for _, ball in ipairs(balls) do ball:update() end
  end
  seconds = seconds + os.clock() - start
end
print(seconds * 1e9 / (count * steps * rounds))
