-- What a scene does with bodies from Lua, as WORK says. Prints nanoseconds for each time.
local measure = require "measure"
local count, steps, dt = measure.setting("COUNT"), measure.setting("STEPS"), 1 / 60

local world = World({ bounds = { V(0, 0), V(4000, 4000) } })
local Ball = class("Ball", Body)
local balls, calls, push = {}, 0, V(0, 1)

---@return table
local function new_ball()
  return Ball(world, { location = V(random() * 4000, random() * 4000), solid = false })
end

local works = {} ---@type table<string, fun(): fun()?>

function works.fields()
  return function()
    for body in world:bodies() do body.velocity = body.velocity + push * body.mass end
  end
end

function works.methods()
  return function()
    for _, ball in ipairs(balls) do ball:apply_force(push) end
  end
end

function works.births()
  return function()
    for i = 1, count do
      balls[i]:remove()
      balls[i] = new_ball()
    end
  end
end

function works.update()
  function Ball.update() calls = calls + 1 end
end

function works.force()
  local zone = Zone(world, { location = V(2000, 2000), size = V(8000, 8000) })
  function zone.force(_, ball)
    calls = calls + 1 -- which also keeps the law from being compiled
    return ball.velocity * -0.1
  end
end

function works.on_hit()
  function Ball.on_hit() calls = calls + 1 end
  world.edges = "bounce"
  for _, ball in ipairs(balls) do ball.velocity = V(4000 / dt, 0) end
end

function works.on_enter()
  local zone = Zone(world, { location = V(2000, 2000), size = V(2000, 8000) })
  function zone.on_enter() calls = calls + 1 end
  world.edges = "wrap"
  for _, ball in ipairs(balls) do ball.velocity = V(2000 / dt, 0) end
end

for i = 1, count do balls[i] = new_ball() end
local work = assert(works[os.getenv("WORK")], "WORK is not known")()
local start = os.clock()
for _ = 1, steps do
  if work then work() else world:step(dt) end
end
print((os.clock() - start) * 1e9 / (calls > 0 and calls or count * steps))
