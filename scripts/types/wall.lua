---@meta

---Give one shape: `from` and `to`, or `points`, or `location` and `size`.
---@class WallOptions: MemberOptions
---@field from? V one end of a segment
---@field to? V its other end
---@field points? V[] makes it a chain through two points or more
---@field size? V makes it the outline of a box
---@field location? V the centre of a box (zero)
---@field velocity? V (zero)
---@field restitution? number from 0 to 1; the lower of two surfaces counts (1)
---@field friction? number the higher of two surfaces counts (0)
---@field on_hit? fun(self: Wall, body: Body, hit: Hit) called for each impact

---Thin, two-sided segments that bodies bounce off. Their ends collide too.
---@class WallClass: Wall
---@overload fun(world: World, options: WallOptions): Wall
Wall = {}

---Puts the wall in a world. A subclass's `init` calls it first.
---@param self Wall
---@param world World
---@param options? WallOptions
function Wall.init(self, world, options) end

---@class Wall: Member
---@field from? V one end of a segment
---@field to? V its other end
---@field points? V[] a copy of a chain's points; writing it makes the wall a chain
---@field size? V of a box; writing it makes the wall one
---@field location V the middle of its bounds; writing it teleports
---@field velocity V a moving wall does work, as a piston or a paddle
---@field restitution number from 0 to 1; the lower of two surfaces counts
---@field friction number the higher of two surfaces counts
---@field on_hit? fun(self: any, body: Body, hit: Hit) if defined, called for each impact
local Wall = {}
