-- The flock workload, as a scene would have it. With RULES=none the birds only look around.
-- Prints milliseconds a step, and the mean number of birds that one sees.
local birds = require "birds"
local measure = require "measure"
local count, steps = measure.setting("COUNT"), measure.setting("STEPS")

local size = V(birds.WIDTH, birds.HEIGHT)
local world = World({ bounds = { V.zero, size }, edges = "wrap", max_speed = birds.MAX_SPEED })
local seen = 0

local Bird = class("Bird", Body)

function Bird:update()
  local here, centre, heading, away = self.location, V.zero, V.zero, V.zero
  local flock = world:near(here, birds.SIGHT)
  for i = 1, #flock do
    local other = flock[i]
    if other ~= self then
      local way = world:offset(here, other.location)
      centre, heading = centre + way, heading + other.velocity
      away = away - way / way:magnitude_squared()
    end
  end
  local others = #flock - 1
  seen = seen + others
  if others == 0 then return end
  self:apply_force(centre * (birds.COHESION / others) + away * birds.SEPARATION
    + (heading / others - self.velocity) * birds.ALIGNMENT)
end

if os.getenv("RULES") == "none" then
  function Bird:update() seen = seen + #world:near(self.location, birds.SIGHT) - 1 end
end

for _ = 1, count do
  local x, y, velocity_x, velocity_y = birds.next_bird()
  Bird(world, { location = V(x, y), velocity = V(velocity_x, velocity_y), solid = false })
end

local start = measure.now()
for _ = 1, steps do world:step(1) end
print((measure.now() - start) * 1000 / steps, seen / (count * steps))
