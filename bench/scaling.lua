-- Gases that are hard for a broad phase, chosen by WORKLOAD. Prints nanoseconds a body-step.
local discs, measure = require "discs", require "measure"
local count, steps = measure.setting("COUNT"), measure.setting("STEPS")

local CELL = 16 -- of the grid that finds room for a disc

-- The grid's cells that a disc may touch, each a list of the discs already there.
---@param grid table<integer, table[]>
---@param disc table
---@return table[][]
local function cells_under(grid, disc)
  local cells, x, y = {}, disc.location:unpack()
  for column = (x - disc.radius) // CELL, (x + disc.radius) // CELL do
    for row = (y - disc.radius) // CELL, (y + disc.radius) // CELL do
      local key = column * 65536 + row
      grid[key] = grid[key] or {}
      cells[#cells + 1] = grid[key]
    end
  end
  return cells
end

---@param cells table[][]
---@param disc table
---@return boolean
local function has_room(cells, disc)
  for _, cell in ipairs(cells) do
    for _, other in ipairs(cell) do
      if disc.location:distance(other.location) < disc.radius + other.radius then return false end
    end
  end
  return true
end

-- Gives the disc a random location where it overlaps nothing.
---@param grid table<integer, table[]>
---@param disc table
---@param side number
local function place(grid, disc, side)
  local cells
  repeat
    disc.location = V.rand() * (side - 2 * disc.radius) + disc.radius
    cells = cells_under(grid, disc)
  until has_room(cells, disc)
  for _, cell in ipairs(cells) do cell[#cell + 1] = disc end
end

local workloads = {} ---@type table<string, fun(): World>

function workloads.plain() return (discs.gas(count, "bounce")) end

-- Radii fall from 1,000 to 1 as a power of their rank, so the largest find their places first.
-- Densities are equal, and so are the mean energies.
function workloads.radii()
  local radii, area, grid = {}, 0, {}
  for i = 1, count do
    radii[i] = (count / i) ^ math.log(1000, count)
    area = area + math.pi * radii[i] ^ 2
  end
  local side = math.sqrt(area / 0.3)
  local world = World({ bounds = { V.zero, V(side, side) }, edges = "bounce" })
  world:spawn(count, function(i)
    local radius = radii[i]
    local disc = { radius = radius, mass = radius ^ 2, velocity = discs.gas_velocity() / radius }
    place(grid, disc, side)
    return disc
  end)
  return world
end

-- Each wall is a diameter long and lies in a gap of the lattice, clear of the bodies.
function workloads.walls()
  local world, _, spacing = discs.gas(count, "bounce")
  local index = 0
  for body in world:bodies() do
    index = index + 1
    if index % 5 == 0 then
      local centre, half = body.location + spacing / 2, V.from_angle(random(math.pi), 0.5)
      Wall(world, { from = centre - half, to = centre + half })
    end
  end
  return world
end

function workloads.far()
  local world, side = discs.gas(count, "open")
  Wall(world, { location = V(side, side) / 2, size = V(side, side) })
  Body(world, { location = V(0.6e9, 0.8e9), velocity = V(1e6, 1e6), radius = 0.5 })
  return world
end

local make = assert(workloads[os.getenv("WORKLOAD")], "WORKLOAD must be plain, radii, walls or far")
local world = make()
collectgarbage() -- or the steps would pay for the set-up's garbage
local start = measure.now()
discs.run(world, steps)
print((measure.now() - start) * 1e9 / (count * steps))
