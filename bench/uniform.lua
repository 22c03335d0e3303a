-- Numbers between 0 and 1 that are the same in Lua and LuaJIT.
local seed = 1

---@return number
return function()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647
end
