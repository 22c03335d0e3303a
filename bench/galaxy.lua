-- The bodies of the attraction workload, the same in Lua and LuaJIT: a disc that thins outwards.
local galaxy = { SOFTENING = 0.01, DT = 0.01 }

local uniform = require "uniform"

-- The next body's place and velocity. The masses are equal, and add up to 1.
---@return number x, number y, number velocity_x, number velocity_y
function galaxy.next_body()
  local radius, angle = -math.log(uniform() * uniform()), 2 * math.pi * uniform()
  local speed = math.sqrt((1 - (1 + radius) * math.exp(-radius)) / radius)
  local x, y = math.cos(angle), math.sin(angle)
  return radius * x, radius * y, -speed * y, speed * x
end

return galaxy
