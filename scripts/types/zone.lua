---@meta

---@class ZoneOptions: MemberOptions
---@field location? V its centre (zero)
---@field size? V makes it a rectangle
---@field radius? number makes it a disc; with neither this nor `size`, it is everywhere
---@field drag_coefficient? number force per speed squared: negative slows, positive boosts (0)
---@field damping? number resisting force per speed (0)
---@field friction? number a steady deceleration, which brings a body exactly to rest (0)
---@field flow? V the velocity of the medium (zero)
---@field force? fun(self: Zone, body: Body): V? called each step for each body inside
---@field on_enter? fun(self: Zone, body: Body) called after the step in which a body enters
---@field on_exit? fun(self: Zone, body: Body) called after the step in which a body leaves

---A region that slows, speeds up or carries the bodies whose centres are in it.
---@class ZoneClass: Zone
---@overload fun(world: World, options?: ZoneOptions): Zone
Zone = {}

---Puts the zone in a world. A subclass's `init` calls it first.
---@param self Zone
---@param world World
---@param options? ZoneOptions
function Zone.init(self, world, options) end

---@class Zone: Member
---@field location V its centre
---@field size? V of a rectangle; writing it makes the zone one
---@field radius? number of a disc; writing it makes the zone one
---@field drag_coefficient number force per speed squared: negative slows, positive boosts
---@field damping number resisting force per speed
---@field friction number a steady deceleration, which brings a body exactly to rest
---@field flow V the velocity of the medium
---@field force? fun(self: any, body: Body): V? if defined, called each step for each body inside
---@field on_enter? fun(self: any, body: Body) if defined, called after the step in which one enters
---@field on_exit? fun(self: any, body: Body) if defined, called after the step in which one leaves
local Zone = {}

---Whether the point, or the body's centre, is inside or on the edge.
---@param subject Body|V
---@return boolean
function Zone:contains(subject) end

---For a loop over the bodies that are inside now, in order of creation.
---@return fun(): Body
function Zone:bodies() end
