-- The flock workload at LuaJIT's best: FFI structs sorted into cells as wide as a bird's sight, and
-- the rules on plain numbers. Prints milliseconds a step, and how many birds one sees.
local ffi = require "ffi"
local birds = require "birds"
local count, steps = tonumber(os.getenv("COUNT")), tonumber(os.getenv("STEPS"))
local floor, min, sqrt = math.floor, math.min, math.sqrt

local WIDTH, HEIGHT, SIGHT = birds.WIDTH, birds.HEIGHT, birds.SIGHT
local COLUMNS, ROWS = WIDTH / SIGHT, HEIGHT / SIGHT

ffi.cdef "typedef struct { double x, y, velocity_x, velocity_y; int cell; } bird;"
local moved, sorted = ffi.new("bird[?]", count), ffi.new("bird[?]", count)
local starts, seen = ffi.new("int[?]", COLUMNS * ROWS + 1), 0
local around = ffi.new("bird[?]", count + 1)
local sighted = ffi.new("int[?]", count + 1)

local function sort()
  ffi.fill(starts, ffi.sizeof(starts))
  for i = 0, count - 1 do
    local cell = floor(moved[i].y / SIGHT) * COLUMNS + floor(moved[i].x / SIGHT)
    moved[i].cell, starts[cell] = cell, starts[cell] + 1
  end
  for cell = 1, COLUMNS * ROWS do starts[cell] = starts[cell] + starts[cell - 1] end
  for i = 0, count - 1 do
    local cell = moved[i].cell
    starts[cell] = starts[cell] - 1
    sorted[starts[cell]] = moved[i]
  end
end

-- Copies the birds of a cell and of the eight around it, shifted across the seams.
local function gather(column, row)
  local total = 0
  for y = row - 1, row + 1 do
    for x = column - 1, column + 1 do
      local cell = y % ROWS * COLUMNS + x % COLUMNS
      local shift_x, shift_y = floor(x / COLUMNS) * WIDTH, floor(y / ROWS) * HEIGHT
      for i = starts[cell], starts[cell + 1] - 1 do
        local from, to = sorted[i], around[total]
        to.x, to.y, total = from.x + shift_x, from.y + shift_y, total + 1
        to.velocity_x, to.velocity_y = from.velocity_x, from.velocity_y
      end
    end
  end
  return total
end

local function steer(bird, total)
  local others, centre_x, centre_y, heading_x, heading_y, away_x, away_y = 0, 0, 0, 0, 0, 0, 0
  for i = 0, total - 1 do
    local squared = (around[i].x - bird.x) ^ 2 + (around[i].y - bird.y) ^ 2
    -- This counts those in sight without a branch, which would end the trace.
    sighted[others] = i
    others = others + min(floor(SIGHT * SIGHT / squared), squared * 1e300, 1)
  end
  for i = 0, others - 1 do
    local other = around[sighted[i]]
    local x, y = other.x - bird.x, other.y - bird.y
    local inverse = 1 / (x * x + y * y)
    centre_x, centre_y = centre_x + x, centre_y + y
    away_x, away_y = away_x - x * inverse, away_y - y * inverse
    heading_x, heading_y = heading_x + other.velocity_x, heading_y + other.velocity_y
  end
  seen = seen + others
  if others == 0 then return 0, 0 end
  local cohesion, alignment, separation = birds.COHESION / others, birds.ALIGNMENT, birds.SEPARATION
  local turn_x, turn_y = heading_x / others - bird.velocity_x, heading_y / others - bird.velocity_y
  return centre_x * cohesion + away_x * separation + turn_x * alignment,
    centre_y * cohesion + away_y * separation + turn_y * alignment
end

local function step()
  sort()
  for cell = 0, COLUMNS * ROWS - 1 do
    local total = gather(cell % COLUMNS, floor(cell / COLUMNS))
    for i = starts[cell], starts[cell + 1] - 1 do
      local bird, later = sorted[i], moved[i]
      local force_x, force_y = steer(bird, total)
      local x, y = bird.velocity_x + force_x, bird.velocity_y + force_y
      local scale = min(birds.MAX_SPEED / sqrt(x * x + y * y), 1)
      later.x, later.y = (bird.x + x) % WIDTH, (bird.y + y) % HEIGHT
      later.velocity_x, later.velocity_y = x * scale, y * scale
    end
  end
end

for i = 0, count - 1 do
  local bird = moved[i]
  bird.x, bird.y, bird.velocity_x, bird.velocity_y = birds.next_bird()
end

local start = os.clock()
for _ = 1, steps do step() end
print((os.clock() - start) * 1000 / steps, seen / (count * steps))
