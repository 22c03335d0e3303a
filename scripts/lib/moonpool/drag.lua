-- Dragging with the mouse: members of the scene's world, and the objects in its `draggables`.
local check = require "moonpool.check"
local input = require "moonpool.input"
local settings = require "moonpool.settings"

local REACH = 6 -- logical pixels by which a press may miss
local POINT_RADIUS = 12 -- logical pixels: the size of an object that states none
local THROW_TICKS = 5 -- a throw has the mouse's mean velocity over this many

local drag = {}

---@class moonpool.Hand
---@field object table
---@field offset V from the mouse to the object's location
---@field is_body boolean
---@field track { location: V, time: number }[]
local hand

---@param value any
---@param class table
---@return boolean
local function is_a(value, class)
  return type(value) == "table" and getmetatable(value) and value.is_a and value:is_a(class) or false
end

-- The object's area if it is under the point.
---@param object table
---@param point V
---@param pixel number
---@return number?
local function area_under(object, point, pixel)
  if object.removed or not check.is_finite_vector(object.location) then return nil end
  local offset, size, radius = point - object.location, object.size, object.radius
  if native.is_vector(size) then
    local inside = math.abs(offset.x) <= size.x / 2 and math.abs(offset.y) <= size.y / 2
    return inside and size.x * size.y or nil
  end
  if type(radius) ~= "number" then radius = POINT_RADIUS * pixel end
  return offset:magnitude() <= radius + REACH * pixel and math.pi * radius * radius or nil
end

-- The smallest thing under the point wins, so that a ball can be picked out of a band.
---@param scene table
---@param point V
---@return table?
local function pick(scene, point)
  local pixel = 1 / math.abs(settings.scale.x)
  local best = is_a(scene.world, World) and native.pick(scene.world, point, REACH * pixel) or nil
  local least = best and (area_under(best, point, pixel) or 0) or math.huge
  for _, object in ipairs(type(scene.draggables) == "table" and scene.draggables or {}) do
    local area = type(object) == "table" and area_under(object, point, pixel)
    if area and area <= least then best, least = object, area end
  end
  return best
end

---@param scene table
function drag.press(scene)
  local point = input.location()
  local object = pick(scene, point)
  if not object then return end
  hand = { object = object, offset = object.location - point, track = {} }
  hand.is_body = is_a(object, Body)
  hand.time = hand.is_body and object.world.time
end

function drag.release()
  if hand and hand.is_body and not hand.object.removed then
    local body, first, last = hand.object, hand.track[1], hand.track[#hand.track]
    native.hold(body)
    if first then
      local throw = (last.location - first.location) / (last.time - first.time)
      body.velocity = not body.fixed and check.is_finite_vector(throw) and throw or V.zero
    end
  end
  hand = nil
end

local function place()
  local object = hand.object
  object.location = input.location() + hand.offset
  if not hand.is_body and native.is_vector(rawget(object, "velocity")) then
    object.velocity = V.zero
  end
end

---@return boolean whether something is still in hand
function drag.before_update()
  if hand and hand.object.removed then hand = nil end
  if not hand then return false end
  if hand.is_body then
    native.hold(hand.object, input.location() + hand.offset)
  else
    place()
  end
  return true
end

function drag.after_update()
  if not hand or hand.object.removed then return end
  local time = hand.is_body and hand.object.world.time
  -- A world that stands still has not taken its body to the mouse.
  if time == hand.time then place() end
  if not time then return end
  hand.time = time
  table.insert(hand.track, { location = input.location(), time = time })
  if #hand.track > THROW_TICKS then table.remove(hand.track, 1) end
end

return drag
