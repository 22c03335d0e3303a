-- Builds a scene's globals and returns the driver. Moonpool's own files get their own copy of the
-- globals, so that a scene is free to reuse a name such as `type` or `next`.
local native = ... ---@type moonpool.Native

local private = { native = native, globals = _G, debug = native.debug }
for name, value in pairs(_G) do private[name] = value end

local loaded = {}

---@param name string
---@return any module or nil, if Moonpool has no such file
function private.require(name)
  if loaded[name] == nil then
    local file = native.builtin(name, private)
    loaded[name] = file and file()
  end
  return loaded[name]
end

local parts = { "class", "members", "settings", "input", "numbers", "plot", "scene", "modules" }
for _, name in ipairs(parts) do
  for global, value in pairs(private.require("moonpool." .. name).globals) do
    _G[global] = value
    if global ~= "require" then private[global] = value end
  end
end
_G.print = native.print

return private.require("moonpool.driver")
