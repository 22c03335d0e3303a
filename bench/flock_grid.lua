-- The flock workload as a LuaJIT scene would have it: the same rules on a vector class, over a grid
-- of cells as wide as a bird's sight. Prints milliseconds a step, and how many birds one sees.
local V = require "table_vector"
local birds = require "birds"
local count, steps = tonumber(os.getenv("COUNT")), tonumber(os.getenv("STEPS"))
local floor = math.floor

local WIDTH, HEIGHT, SIGHT = birds.WIDTH, birds.HEIGHT, birds.SIGHT
local COLUMNS, ROWS, SIZE, ZERO = WIDTH / SIGHT, HEIGHT / SIGHT, V(WIDTH, HEIGHT), V(0, 0)
local all, cells, seen = {}, {}, 0

local function cell_at(location, right, down)
  return (floor(location.y / SIGHT) + down) % ROWS * COLUMNS
    + (floor(location.x / SIGHT) + right) % COLUMNS + 1
end

local function shortest(way, period) return way - period * floor(way / period + 0.5) end

local function offset(from, to)
  return V(shortest(to.x - from.x, WIDTH), shortest(to.y - from.y, HEIGHT))
end

local function near(here)
  local found = {}
  for around = 0, 8 do
    local other = cells[cell_at(here, around % 3 - 1, floor(around / 3) - 1)]
    while other do
      local there = other.location
      local x, y = shortest(there.x - here.x, WIDTH), shortest(there.y - here.y, HEIGHT)
      if x * x + y * y <= SIGHT * SIGHT then found[#found + 1] = other end
      other = other.next
    end
  end
  return found
end

local function look_around(self)
  local here, centre, heading, away = self.location, ZERO, ZERO, ZERO
  local flock = near(here)
  for i = 1, #flock do
    local other = flock[i]
    if other ~= self then
      local way = offset(here, other.location)
      centre, heading = centre + way, heading + other.velocity
      away = away - way / (way.x * way.x + way.y * way.y)
    end
  end
  return #flock - 1, centre, heading, away
end

local function step()
  for cell = 1, COLUMNS * ROWS do cells[cell] = false end
  for _, bird in ipairs(all) do
    local cell = cell_at(bird.location, 0, 0)
    bird.next, cells[cell] = cells[cell], bird
  end
  for _, bird in ipairs(all) do
    local others, centre, heading, away = look_around(bird)
    seen = seen + others
    bird.force = others == 0 and ZERO or centre * (birds.COHESION / others)
      + away * birds.SEPARATION + (heading / others - bird.velocity) * birds.ALIGNMENT
  end
  for _, bird in ipairs(all) do
    local velocity = bird.velocity + bird.force
    bird.location = (bird.location + velocity) % SIZE
    bird.velocity = velocity:limit(birds.MAX_SPEED)
  end
end

for i = 1, count do
  local x, y, velocity_x, velocity_y = birds.next_bird()
  all[i] = { location = V(x, y), velocity = V(velocity_x, velocity_y), force = ZERO, next = false }
end

local start = os.clock()
for _ = 1, steps do step() end
print((os.clock() - start) * 1000 / steps, seen / (count * steps))
