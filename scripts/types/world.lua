---@meta

---@class WorldOptions
---@field gravity? V an acceleration (zero)
---@field bounds? V[] two opposite corners (the view when the world is made)
---@field edges? "open"|"wrap"|"bounce" what a body meets at the bounds ("open")
---@field max_speed? number a cap on every body's speed (none)

---Bodies, zones, walls and links, in whatever units the scene chooses.
---@class World: Object
---@field gravity V an acceleration
---@field bounds V[] the low corner and the high one
---@field edges "open"|"wrap"|"bounce" what a body meets at the bounds
---@field max_speed? number a cap on every body's speed
---@field time number the sum of the steps so far; read only
---@field hit_count integer the impacts so far; read only
---@field body_count integer read only
---@overload fun(options?: WorldOptions): World
World = {}

---Sets the world up. A subclass's `init` calls it first.
---@param options? WorldOptions
function World:init(options) end

---Calls the members' `update` and `force`, moves the bodies, then calls the `on_` methods.
---@param dt number finite and not negative; 0 changes nothing
function World:step(dt) end

---Draws the zones, the walls, the links, then the bodies.
function World:draw() end

---Makes plain bodies, which have no Lua object until one is asked for.
---@param count integer
---@param options fun(index: integer): BodyOptions
function World:spawn(count, options) end

---For a loop over the bodies in order of creation, without those made meanwhile.
---@return fun(): Body
function World:bodies() end

---The sum over the bodies that are not fixed, spin included.
---@return number
function World:kinetic_energy() end

---The sum over the bodies that are not fixed.
---@return V
function World:momentum() end

---@class MemberOptions
---@field color? Color
---@field draggable? boolean whether the mouse can move it (true for a body that is not fixed)

---What bodies, zones and walls have in common. Every option is also a field.
---@class Member: Object
---@field world World read only
---@field color Color
---@field draggable boolean whether the mouse can move it
---@field removed boolean read only
---@field update? fun(self: any, dt: number) if defined, called at the start of each step
local Member = {}

---Takes it out of its world. Safe at any time, in loops and callbacks too.
function Member:remove() end

---The built-in look. `world:draw` calls a subclass's own in its place.
function Member:draw() end
