-- The globals `mouse` and `keyboard`.
local check = require "moonpool.check"
local settings = require "moonpool.settings"

local input = {
  held = {}, ---@type table<string, true?>
  pressed_at = {}, ---@type table<string, integer?> the tick of each button's last press
  pointer = nil, ---@type V? in logical pixels
}

local is_named = {}
for _, name in ipairs(native.button_names) do is_named[name] = true end

-- Until the mouse has moved it is in the middle, where a scene that follows it looks best.
---@return V
function input.location()
  return ((input.pointer or settings.window.size / 2) - settings.origin) / settings.scale
end

---@param name any
---@param what string
---@return string
function input.check_name(name, what)
  check.that(type(name) == "string", name, what, "the name of a button")
  if not is_named[name] and (utf8.len(name) ~= 1 or name:find("[A-Z ]")) then
    if #name == 1 then
      check.fail("write the key '%s' as '%s'", name, name == " " and "space" or name:lower())
    end
    check.unknown("there is no button", name, native.button_names)
  end
  return name
end

local keyboard = {}

---@param name string
---@return boolean
function keyboard.down(name)
  return input.held[input.check_name(name, "keyboard.down's argument")] == true
end

---@param name? string
---@return boolean
local function mouse_down(name)
  name = name or "left"
  if type(name) == "string" and is_named["mouse_" .. name] then name = "mouse_" .. name end
  return input.held[input.check_name(name, "mouse.down's argument")] == true
end

local mouse = setmetatable({ down = mouse_down }, {
  __index = function(_, key)
    if key == "location" then return input.location() end
    check.unknown("mouse has no field", key, { "location", "down" })
  end,
  __newindex = function(_, key) check.fail("mouse.%s cannot be written", key) end,
  __metatable = "mouse",
})

input.globals = { mouse = mouse, keyboard = keyboard }
return input
