-- Ticks of a world of COUNT bodies, each with an object. In each, a thousand are steered and BIRTHS
-- are replaced. Prints the worst tick and the median one, in milliseconds of processor time.
local measure = require "measure"
local count, births = measure.setting("COUNT"), measure.setting("BIRTHS")

local world = World()
local Ball = class("Ball", Body)

function Ball:init()
  Body.init(self, world, { location = V(random() * 800, random() * 600), solid = false })
  self.goal = V(random() * 800, random() * 600)
end

local balls, times = {}, {}
for i = 1, count do balls[i] = Ball() end
for tick = 1, measure.setting("STEPS") do
  local start = os.clock()
  for _ = 1, 1000 do
    local ball = balls[math.random(count)]
    ball.velocity = (ball.goal - ball.location):limit(20)
  end
  for _ = 1, births do
    local i = math.random(count)
    balls[i]:remove()
    balls[i] = Ball()
  end
  world:step(1 / 60)
  times[tick] = (os.clock() - start) * 1000
end
table.sort(times)
print(times[#times], times[#times // 2])
