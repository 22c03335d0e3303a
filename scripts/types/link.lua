---@meta

---@class LinkOptions: MemberOptions
---@field a? Body|V one end, which must be given: a body, or a fixed pivot
---@field b? Body|V the other end, which must be given
---@field length? number not negative (the ends' present distance)

---@class SpringOptions: LinkOptions
---@field stiffness? number the force for each unit of stretch, which must be given
---@field damping? number the resisting force for each unit of the speed of stretching (0)

---@class RodOptions: LinkOptions
---@field slack? boolean true makes it a string, which only pulls (false)

---Pulls or pushes its ends towards its rest length. It has no mass and touches nothing.
---@class SpringClass: Spring
---@overload fun(world: World, options: SpringOptions): Spring
Spring = {}

---Puts the spring in a world. A subclass's `init` calls it first.
---@param self Spring
---@param world World
---@param options? SpringOptions
function Spring.init(self, world, options) end

---@class Spring: Member
---@field a Body|V one end: a body, or a fixed pivot
---@field b Body|V the other end
---@field length number at rest; writing nil takes the ends' present distance
---@field stiffness number the force for each unit of stretch
---@field damping number the resisting force for each unit of the speed of stretching
local Spring = {}

---Keeps its ends at a distance, or as a string within it. It has no mass and touches nothing.
---@class RodClass: Rod
---@overload fun(world: World, options: RodOptions): Rod
Rod = {}

---Puts the rod in a world. A subclass's `init` calls it first.
---@param self Rod
---@param world World
---@param options? RodOptions
function Rod.init(self, world, options) end

---@class Rod: Member
---@field a Body|V one end: a body, or a fixed pivot
---@field b Body|V the other end
---@field length number the distance that it keeps; writing nil takes the present one
---@field slack boolean true makes it a string, which only pulls
local Rod = {}
