-- The birds of the flock workload and their rules' weights, the same in Lua and LuaJIT.
local birds = { WIDTH = 800, HEIGHT = 600, SIGHT = 20, MAX_SPEED = 2 }
birds.COHESION, birds.ALIGNMENT, birds.SEPARATION = 0.002, 0.05, 0.3

local uniform = require "uniform"

---@return number x, number y, number velocity_x, number velocity_y
function birds.next_bird()
  return uniform() * birds.WIDTH, uniform() * birds.HEIGHT, 2 * uniform() - 1, 2 * uniform() - 1
end

return birds
