-- What both contenders draw: places and colours from one sequence.
local state = 1

---@return number
local function uniform()
  state = state * 48271 % 2147483647
  return state / 2147483647
end

---@return number x, number y, number red, number green, number blue
return function()
  return uniform() * 800, uniform() * 600, uniform(), uniform(), uniform()
end
