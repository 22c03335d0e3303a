-- The globals `window` and `clock`. Each is an empty table in front of its values, so that every
-- assignment is checked and takes effect at once.
local check = require "moonpool.check"

local window = { title = "", size = V(800, 600), background = "#14171f", fade = 1 }
local clock = { rate = 60 }
local now = { tick = 0, time = 0.0 }
local rate_since = { rate = 60, tick = 0, time = 0.0 }

local settings = { window = window, clock = clock, now = now, scale = V(1, 1), origin = V(0, 0) }

---@return V, V
local function view_corners()
  if window.view then return window.view[1], window.view[2] end
  return V(0, 0), window.size
end

---@param extent V
---@return number
local function fitting_scale(extent)
  return math.min(window.size.x / math.abs(extent.x), window.size.y / math.abs(extent.y))
end

-- Passes the values on to the drawing and the host.
function settings.apply()
  local first, second = view_corners()
  local extent = second - first
  local scale = fitting_scale(extent)
  settings.scale = V(extent.x < 0 and -scale or scale, extent.y < 0 and -scale or scale)
  settings.origin = window.size / 2 - (first + extent / 2) * settings.scale
  native.set_view(settings.scale, settings.origin, first, second)
  native.set_look(window.title, window.size, window.background, window.fade, clock.rate)
end

function settings.advance_clock()
  if rate_since.rate ~= clock.rate then
    rate_since = { rate = clock.rate, tick = now.tick, time = now.time }
  end
  now.tick = now.tick + 1
  now.time = rate_since.time + (now.tick - rate_since.tick) / clock.rate
end

---@type table<string, fun(value: any, what: string): any> each gives the value to keep
local window_fields = {}

function window_fields.title(value, what)
  check.that(type(value) == "string", value, what, "a string")
  return value
end

function window_fields.size(value, what)
  local fits = check.is_finite_vector(value) and math.min(value.x, value.y) >= 1
    and math.max(value.x, value.y) <= native.largest_side
  check.that(fits, value, what, ("a V with parts from 1 to %d"):format(native.largest_side))
  return value
end

function window_fields.background(value, what)
  native.check_color(value, what)
  return value
end

function window_fields.fade(value, what)
  check.that(type(value) == "number" and value >= 0 and value <= 1, value, what, "from 0 to 1")
  return value
end

function window_fields.view(value, what)
  if value == nil then return nil end
  local first, second
  if type(value) == "table" then
    first, second = value[1] or value.top_left, value[2] or value.bottom_right
  end
  local are_corners = check.is_finite_vector(first) and check.is_finite_vector(second)
  local extent = are_corners and second - first or V.zero
  local has_area = check.is_finite_vector(extent) and extent.x ~= 0 and extent.y ~= 0
  check.that(has_area and check.is_finite(fitting_scale(extent)), value, what,
    "two corners that enclose an area, such as { V(-1, 1), V(1, -1) }")
  return { first, second }
end

local clock_fields = {}

---@param value any
---@param what string
---@return number
function clock_fields.rate(value, what)
  check.that(type(value) == "number" and value >= 0.001 and value <= 1e9, value, what,
    "a number of ticks a second, from 0.001 to 1e9")
  return value
end

---@param name string
---@param values table
---@param fields table<string, fun(value: any, what: string): any>
---@param readings table the fields that can only be read
---@return table
local function front(name, values, fields, readings)
  local names = check.names_of(fields)
  for reading in pairs(readings) do names[#names + 1] = reading end
  return setmetatable({}, {
    __index = function(_, key)
      if key == "view" and fields.view then return { view_corners() } end
      local value = values[key] or readings[key]
      if value == nil then check.unknown(name .. " has no field", key, names) end
      return value
    end,
    __newindex = function(_, key, value)
      if readings[key] then check.fail("%s.%s can only be read", name, key) end
      if not fields[key] then check.unknown(name .. " has no field", key, names) end
      values[key] = fields[key](value, name .. "." .. key)
      settings.apply()
    end,
    __metatable = name,
  })
end

settings.globals = {
  window = front("window", window, window_fields, {}),
  clock = front("clock", clock, clock_fields, now),
}
settings.apply()
return settings
