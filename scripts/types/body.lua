---@meta

---@class BodyOptions: MemberOptions
---@field location? V (zero)
---@field velocity? V (zero)
---@field mass? number above 0 (1)
---@field radius? number (1/100 of the bounds' shorter side)
---@field angle? number radians (0)
---@field spin? number radians per unit of time (0)
---@field fixed? boolean true if only its own velocity moves it (false)
---@field solid? boolean has no effect, as bodies do not collide (true)
---@field restitution? number from 0 to 1; has no effect, as bodies do not collide (1)
---@field friction? number has no effect, as bodies do not collide (0)

---A uniform disc that moves in a world.
---@class Body: Member
---@field location V its centre; writing it teleports
---@field velocity V
---@field mass number above 0
---@field radius number
---@field angle number radians
---@field spin number radians per unit of time
---@field fixed boolean true if only its own velocity moves it
---@field solid boolean has no effect, as bodies do not collide
---@field restitution number from 0 to 1; has no effect, as bodies do not collide
---@field friction number has no effect, as bodies do not collide
---@overload fun(world: World, options?: BodyOptions): Body
Body = {}

---Puts the body in a world. A subclass's `init` calls it first.
---@param world World
---@param options? BodyOptions
function Body:init(world, options) end

---Adds a force for the next step only.
---@param force V
function Body:apply_force(force) end

---Changes the velocity at once, by `impulse / mass`.
---@param impulse V
function Body:apply_impulse(impulse) end
