-- The attraction workload at LuaJIT's best: the engine's tree, quadrupoles and shared lists, on FFI
-- structs. Prints milliseconds a step, and the kinetic energy at the end.
local ffi = require "ffi"
local galaxy = require "galaxy"
local count, steps = tonumber(os.getenv("COUNT")), tonumber(os.getenv("STEPS"))
local sqrt, min, max = math.sqrt, math.min, math.max

local LEAF_SIZE, PARTY_SIZE, OPENING = 8, 64, 0.4
local SOFTENING_SQUARED, DT = galaxy.SOFTENING ^ 2, galaxy.DT

ffi.cdef [[
typedef struct { double at[2], mass, velocity_x, velocity_y; } body;
typedef struct { double x, y, mass, xx, xy, yy; } cluster;
typedef struct {
  cluster cluster;
  double far, left, top, right, bottom;
  int first, stop, after;
} branch;
]]
local bodies, spare = ffi.new("body[?]", count), ffi.new("body")
local branches, branch_count = ffi.new("branch[?]", 2 * count), 0
local near_list, far_list = ffi.new("body[?]", count), ffi.new("cluster[?]", count)

local function partition(first, stop, axis, cut)
  local lower = first
  for i = first, stop - 1 do
    if bodies[i].at[axis] < cut then
      ffi.copy(spare, bodies[i], ffi.sizeof("body"))
      bodies[i] = bodies[lower]
      bodies[lower] = spare
      lower = lower + 1
    end
  end
  return lower
end

local function weigh_leaf(whole, first, stop)
  local mass, x, y, xx, xy, yy = 0, 0, 0, 0, 0, 0
  for i = first, stop - 1 do
    local body = bodies[i]
    mass, x, y = mass + body.mass, x + body.mass * body.at[0], y + body.mass * body.at[1]
  end
  x, y = x / mass, y / mass
  for i = first, stop - 1 do
    local dx, dy, share = bodies[i].at[0] - x, bodies[i].at[1] - y, bodies[i].mass / mass
    xx, xy, yy = xx + share * dx * dx, xy + share * dx * dy, yy + share * dy * dy
  end
  whole.x, whole.y, whole.mass, whole.xx, whole.xy, whole.yy = x, y, mass, xx, xy, yy
end

local function merge(whole, a, b)
  whole.mass = a.mass + b.mass
  local share, dx, dy = b.mass / whole.mass, b.x - a.x, b.y - a.y
  whole.x, whole.y = a.x + share * dx, a.y + share * dy
  whole.xx = (1 - share) * (a.xx + share * dx * dx) + share * b.xx
  whole.xy = (1 - share) * (a.xy + share * dx * dy) + share * b.xy
  whole.yy = (1 - share) * (a.yy + share * dy * dy) + share * b.yy
end

local function grow(first, stop)
  local branch = branches[branch_count]
  branch_count = branch_count + 1
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for i = first, stop - 1 do
    local x, y = bodies[i].at[0], bodies[i].at[1]
    left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
  end
  local whole = branch.cluster
  if stop - first <= LEAF_SIZE then
    weigh_leaf(whole, first, stop)
  else
    local upright = bottom - top > right - left
    local middle = (upright and top + bottom or left + right) / 2
    local cut = partition(first, stop, upright and 1 or 0, middle)
    merge(whole, grow(first, cut), grow(cut, stop))
  end
  branch.far = (max(right - whole.x, whole.x - left) ^ 2 + max(bottom - whole.y, whole.y - top) ^ 2)
    / OPENING ^ 2
  branch.left, branch.top, branch.right, branch.bottom = left, top, right, bottom
  branch.first, branch.stop, branch.after = first, stop, branch_count
  return whole
end

local function list_sources(party)
  local near_count, far_count, index = 0, 0, 0
  while index < branch_count do
    local branch = branches[index]
    local x, y = branch.cluster.x, branch.cluster.y
    local dx, dy = max(party.left - x, x - party.right, 0), max(party.top - y, y - party.bottom, 0)
    index = index + 1
    if dx * dx + dy * dy >= branch.far then
      far_list[far_count] = branch.cluster
      far_count, index = far_count + 1, branch.after
    elseif branch.after == index then
      local size = branch.stop - branch.first
      ffi.copy(near_list + near_count, bodies + branch.first, size * ffi.sizeof("body"))
      near_count = near_count + size
    end
  end
  return near_count, far_count
end

local function kick(body, near_count, far_count)
  local x, y, pull_x, pull_y = body.at[0], body.at[1], 0, 0
  for i = 0, near_count - 1 do
    local source = near_list[i]
    local dx, dy = source.at[0] - x, source.at[1] - y
    local squared = dx * dx + dy * dy + SOFTENING_SQUARED
    local strength = source.mass / (squared * sqrt(squared))
    pull_x, pull_y = pull_x + dx * strength, pull_y + dy * strength
  end
  for i = 0, far_count - 1 do
    local source = far_list[i]
    local dx, dy = source.x - x, source.y - y
    local inverse = 1 / sqrt(dx * dx + dy * dy + SOFTENING_SQUARED)
    local square = inverse * inverse
    local spread_x, spread_y = dx * source.xx + dy * source.xy, dx * source.xy + dy * source.yy
    local gain = 1
      + square * (7.5 * square * (dx * spread_x + dy * spread_y) - 1.5 * (source.xx + source.yy))
    local strength, bend = source.mass * square * inverse, 3 * square
    pull_x = pull_x + (dx * gain - spread_x * bend) * strength
    pull_y = pull_y + (dy * gain - spread_y * bend) * strength
  end
  body.velocity_x, body.velocity_y = body.velocity_x + pull_x * DT, body.velocity_y + pull_y * DT
end

local function step()
  branch_count = 0
  grow(0, count)
  local index = 0
  while index < branch_count do
    local party = branches[index]
    index = index + 1
    if party.stop - party.first <= PARTY_SIZE then
      local near_count, far_count = list_sources(party)
      for i = party.first, party.stop - 1 do kick(bodies[i], near_count, far_count) end
      index = party.after
    end
  end
  for i = 0, count - 1 do
    local body = bodies[i]
    body.at[0], body.at[1] = body.at[0] + body.velocity_x * DT, body.at[1] + body.velocity_y * DT
  end
end

for i = 0, count - 1 do
  local body = bodies[i]
  body.at[0], body.at[1], body.velocity_x, body.velocity_y = galaxy.next_body()
  body.mass = 1 / count
end

local start = os.clock()
for _ = 1, steps do step() end
local seconds, energy = os.clock() - start, 0
for i = 0, count - 1 do
  energy = energy + bodies[i].mass * (bodies[i].velocity_x ^ 2 + bodies[i].velocity_y ^ 2) / 2
end
print(seconds * 1000 / steps, energy)
