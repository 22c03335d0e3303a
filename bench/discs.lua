-- The gas and the pile as Moonpool worlds. peer.c makes the same bodies for the peers.
local discs = {}

local state = 1

-- The same sequence as in peer.c.
---@param low number
---@param high number
---@return number
function discs.uniform(low, high)
  state = state * 48271 % 2147483647
  return low + (high - low) * (state / 2147483647)
end

---@return V
function discs.gas_velocity()
  local x = discs.uniform(-8, 8)
  return V(x, discs.uniform(-8, 8))
end

---@param count integer
---@param edges string
---@return World world
---@return number side of its square bounds
---@return number spacing of the lattice
function discs.gas(count, edges)
  local side, columns = math.sqrt(count * math.pi * 0.25 / 0.3), math.ceil(math.sqrt(count))
  local spacing = side / columns
  local world = World({ bounds = { V.zero, V(side, side) }, edges = edges })
  world:spawn(count, function(i)
    local location = V((i - 1) % columns + 0.5, (i - 1) // columns + 0.5) * spacing
    return { location = location, velocity = discs.gas_velocity(), radius = 0.5 }
  end)
  return world, side, spacing
end

---@param count integer
---@return World world
---@return number side of its square bounds
function discs.pile(count)
  local side = 200
  local world = World({ bounds = { V.zero, V(side, side) }, edges = "bounce", gravity = V(0, -10) })
  world:spawn(count, function(i)
    local x = (i - 1) % 180 * 1.1 + discs.uniform(1.5, 1.6)
    local y = (i - 1) // 180 * 1.1 + discs.uniform(0.5, 0.6)
    local radius = discs.uniform(0.4, 0.5)
    return { location = V(x, y), radius = radius, restitution = 0.2, friction = 0.3 }
  end)
  return world, side
end

---@param world World
---@param steps integer
function discs.run(world, steps)
  for _ = 1, steps do world:step(1 / 60) end
end

return discs
