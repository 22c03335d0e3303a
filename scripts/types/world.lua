---@meta

---@class WorldOptions
---@field gravity? V an acceleration (zero)
---@field bounds? V[] two opposite corners (the view when the world is made)
---@field edges? "open"|"wrap"|"bounce" what a body meets at the bounds ("open")
---@field max_speed? number a cap on every body's speed (none)
---@field attraction? number the constant G of gravity between all bodies; negative repels (0)
---@field softening? number the distance within which attraction fades away (0)

---@class RayOptions
---@field radius? number casts a disc of this radius in place of a point (0)
---@field ignore? Body|Wall|(Body|Wall)[] what the ray passes through

---Where a ray met something. Its `normal` points towards the ray, and its `impulse` is 0.
---@class RayHit: Hit
---@field distance number how far the ray went
---@field fraction number the same, from 0 at its start to 1 at its end

---Bodies, zones, walls and links, in whatever units the scene chooses.
---@class WorldClass: World
---@overload fun(options?: WorldOptions): World
World = {}

---Sets the world up. A subclass's `init` calls it first.
---@param self World
---@param options? WorldOptions
function World.init(self, options) end

---@class World: Object
---@field gravity V an acceleration
---@field bounds V[] the low corner and the high one
---@field edges "open"|"wrap"|"bounce" what a body meets at the bounds
---@field max_speed? number a cap on every body's speed
---@field attraction number the constant G of gravity between all bodies; negative repels
---@field softening number the distance within which attraction fades away
---@field time number the sum of the steps so far; read only
---@field hit_count integer the impacts so far; read only
---@field body_count integer read only
local World = {}

---Calls the members' `update` and `force`, moves the bodies, then calls the `on_` methods.
---@param dt number finite and not negative; 0 changes nothing
function World:step(dt) end

---Draws the zones, the trails, the walls, the links, then the bodies.
function World:draw() end

---Makes plain bodies, which have no Lua object until one is asked for.
---@param count integer
---@param options fun(index: integer): BodyOptions
function World:spawn(count, options) end

---For a loop over the bodies in order of creation, without those made meanwhile.
---@return fun(): Body
function World:bodies() end

---The bodies whose centres are that near, in order of creation, also across wrapping edges.
---@param location V
---@param radius number
---@return Body[]
function World:near(location, radius) end

---The shortest vector from one place to another, across the seam if the edges wrap.
---@param from V
---@param to V
---@return V
function World:offset(from, to) end

---The first body or wall on a straight line, and where it is met; or nil. It does not wrap.
---@param from V
---@param to V
---@param options? RayOptions
---@return Body|Wall|nil
---@return RayHit hit nil too if nothing is met
function World:raycast(from, to, options) end

---The sum over the bodies that are not fixed, spin included.
---@return number
function World:kinetic_energy() end

---The sum over the bodies that are not fixed.
---@return V
function World:momentum() end

---@class MemberOptions
---@field color? Color of its built-in look (one that suits its kind)
---@field draggable? boolean whether the mouse can move it (true for a body that is not fixed)
---@field update? fun(self: any, dt: number) called at the start of each step
---@field draw? fun(self: any) called by `world:draw` in place of the built-in look

---What bodies, zones and walls have in common. Every option is also a field.
---@class Member: Object
---@field world World read only
---@field color Color of its built-in look
---@field draggable boolean whether the mouse can move it
---@field removed boolean read only
---@field update? fun(self: any, dt: number) if defined, called at the start of each step
local Member = {}

---Takes it out of its world. Safe at any time, in loops and callbacks too.
function Member:remove() end

---The built-in look. `world:draw` calls a subclass's own in its place.
function Member:draw() end
