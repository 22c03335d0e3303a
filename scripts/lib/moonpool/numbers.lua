-- The global `clamp`. It is Lua, so force laws compile it as they do the author's own functions.
local check = require "moonpool.check"

---@param value number
---@param low number
---@param high number
---@return number
local function clamp(value, low, high)
  if type(value) ~= "number" then native.fail_type(value, "clamp's value", "a number") end
  if type(low) ~= "number" then native.fail_type(low, "clamp's low end", "a number") end
  if type(high) ~= "number" then native.fail_type(high, "clamp's high end", "a number") end
  if low > high then check.fail("clamp's low end, %s, is above its high end, %s", low, high) end
  return value < low and low or value > high and high or value
end

return { globals = { clamp = clamp } }
