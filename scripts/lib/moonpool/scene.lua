-- The class Scene.
local check = require "moonpool.check"
local classes = require "moonpool.class"

local Scene = classes.create("Scene").class

---@param self any
---@param method string
local function check_self(self, method)
  if type(self) ~= "table" then
    check.fail("%s is a method of a Scene, so call it with a colon: self:%s()", method, method)
  end
end

function Scene.init() end

---@param dt number
function Scene:update(dt)
  check_self(self, "update")
  if self.world then self.world:step(dt) end
end

function Scene:draw()
  check_self(self, "draw")
  if self.world then self.world:draw() end
end

function Scene.button_down() end

function Scene.button_up() end

---@param seed? integer
function Scene:restart(seed)
  check_self(self, "restart")
  local whole = type(seed) == "number" and math.tointeger(seed) or nil
  check.that(seed == nil or whole, seed, "restart's seed", "a whole number")
  native.restart(whole)
end

function Scene.quit()
  native.quit()
end

return { globals = { Scene = Scene } }
