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
---@field field string the one that holds its place: the location, or a link's pivot
---@field offset V from the mouse to that place
---@field is_body? boolean
---@field is_wall? boolean
---@field own_velocity? V of a wall, while it has the mouse's
---@field time? number|false of a body's or a wall's world, when the mouse was last tracked
---@field track { location: V, time: number, step: number }[]

local hand ---@type moonpool.Hand?

---@param value any
---@param class any
---@return boolean
local function is_a(value, class)
  local is_object = type(value) == "table" and getmetatable(value) and value.is_a
  return is_object and value:is_a(class) or false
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
  local field = "location"
  if is_a(object, Spring) or is_a(object, Rod) then
    field = native.is_vector(object.a) and "a" or native.is_vector(object.b) and "b" or field
  end
  hand = { object = object, field = field, offset = object[field] - point, track = {} }
  hand.is_body = is_a(object, Body)
  hand.is_wall = is_a(object, Wall)
  hand.time = (hand.is_body or hand.is_wall) and object.world.time
end

---@param held moonpool.Hand
local function place(held)
  local object = held.object
  if held.field ~= "location" and not native.is_vector(object[held.field]) then return end
  object[held.field] = input.location() + held.offset
  if not held.is_body and native.is_vector(rawget(object, "velocity")) then
    object.velocity = V.zero
  end
end

-- The mouse has moved on for about one step since it was last tracked.
---@param held moonpool.Hand
---@return V
local function throw(held)
  local first, last = held.track[1], held.track[#held.track]
  local velocity = (input.location() - first.location) / (last.time + last.step - first.time)
  return not held.object.fixed and check.is_finite_vector(velocity) and velocity or V.zero
end

function drag.release()
  if hand and not hand.object.removed then
    place(hand)
    if hand.is_body then native.hold(hand.object) end
    if hand.is_body and hand.track[1] then hand.object.velocity = throw(hand) end
  end
  hand = nil
end

-- A wall travels to the mouse, so that it pushes bodies and does not jump over them. The coming
-- step is taken to be as long as the last.
---@param held moonpool.Hand
local function steer(held)
  local wall, last = held.object, held.track[#held.track]
  local way = input.location() + held.offset - wall.location
  local velocity = last and way / last.step
  held.own_velocity = wall.velocity
  wall.velocity = check.is_finite_vector(velocity) and velocity or V.zero
end

---@return boolean whether something is still in hand
function drag.before_update()
  if hand and hand.object.removed then hand = nil end
  if not hand then return false end
  if hand.is_body then
    native.hold(hand.object, input.location() + hand.offset)
  elseif hand.is_wall then
    steer(hand)
  else
    place(hand)
  end
  return true
end

function drag.after_update()
  if not hand or hand.object.removed then return end
  local time = hand.time and hand.object.world.time
  if hand.is_wall then hand.object.velocity = hand.own_velocity end
  -- A world that stands still has not taken its body to the mouse.
  if time == hand.time or hand.is_wall then place(hand) end
  if not time then return end
  table.insert(hand.track, { location = input.location(), time = time, step = time - hand.time })
  hand.time = time
  if #hand.track > THROW_TICKS then table.remove(hand.track, 1) end
end

return drag
