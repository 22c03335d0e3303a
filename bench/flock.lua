-- The flock workload, as a scene would have it. With RULES=loop each bird sums up its neighbours
-- itself.
-- Prints milliseconds a step, and the mean number of birds that one sees.
local birds = require "birds"
local measure = require "measure"
local count, steps = measure.setting("COUNT"), measure.setting("STEPS")

local size = V(birds.WIDTH, birds.HEIGHT)
local world = World({ bounds = { V.zero, size }, edges = "wrap", max_speed = birds.MAX_SPEED })
local seen = 0

local Bird = class("Bird", Body)

function Bird:update()
  local others, offset, heading, away = self:crowd(birds.SIGHT)
  seen = seen + others
  self:apply_force(offset * birds.COHESION + away * birds.SEPARATION
    + (heading - self.velocity) * birds.ALIGNMENT)
end

---@param self Body
---@param radius number
---@return integer, V, V, V
local function crowd_by_loop(self, radius)
  local here, centre, heading, away = self.location, V.zero, V.zero, V.zero
  local flock = world:near(here, radius)
  for i = 1, #flock do
    local other = flock[i]
    if other ~= self then
      local way = world:offset(here, other.location)
      centre, heading = centre + way, heading + other.velocity
      away = away - way / way:magnitude_squared()
    end
  end
  local others = #flock - 1
  if others == 0 then return 0, centre, self.velocity, away end
  return others, centre / others, heading / others, away
end

if os.getenv("RULES") == "loop" then Bird.crowd = crowd_by_loop end

for _ = 1, count do
  local x, y, velocity_x, velocity_y = birds.next_bird()
  Bird(world, { location = V(x, y), velocity = V(velocity_x, velocity_y), solid = false })
end

local start = measure.now()
for _ = 1, steps do world:step(1) end
print((measure.now() - start) * 1000 / steps, seen / (count * steps))
