---@meta

---@class BodyOptions: MemberOptions
---@field location? V (zero)
---@field velocity? V (zero)
---@field mass? number above 0 (1)
---@field radius? number (1/100 of the bounds' shorter side)
---@field angle? number radians (0)
---@field spin? number radians per unit of time (0)
---@field fixed? boolean true if only its own velocity moves it (false)
---@field solid? boolean false passes through other bodies, but not walls (true)
---@field restitution? number from 0 to 1; the lower of two surfaces counts (1)
---@field friction? number the higher of two surfaces counts (0)
---@field trail? integer for how many ticks its path shows, up to 1,000,000 (0)
---@field on_hit? fun(self: Body, other: Body|Wall|nil, hit: Hit) called for each impact

---One impact, as one of its two sides sees it.
---@class Hit
---@field time number in world time
---@field location V the point of contact
---@field normal V of length 1, towards the side that is told
---@field impulse number along the normal

---A uniform disc that moves in a world.
---@class BodyClass: Body
---@overload fun(world: World, options?: BodyOptions): Body
Body = {}

---Puts the body in a world. A subclass's `init` calls it first.
---@param self Body
---@param world World
---@param options? BodyOptions
function Body.init(self, world, options) end

---@class Body: Member
---@field location V its centre; writing it teleports
---@field velocity V length per unit of time
---@field mass number above 0
---@field radius number not negative
---@field angle number radians
---@field spin number radians per unit of time
---@field fixed boolean true if only its own velocity moves it
---@field solid boolean false passes through other bodies, but not walls
---@field restitution number from 0 to 1; the lower of two surfaces counts
---@field friction number the higher of two surfaces counts
---@field trail integer for how many ticks its path shows, fading; 0 for none
---@field on_hit? fun(self: any, other: Body|Wall|nil, hit: Hit) if defined, called for each impact
local Body = {}

---Sums up the other bodies that are at most `radius` away, as the rules of a flock need them.
---@param radius number
---@return integer count
---@return V offset the mean of the ways to them; zero if there are none
---@return V velocity their mean; the body's own if there are none
---@return V away the sum of vectors from them to the body, each of length 1 / distance
function Body:crowd(radius) end

---Adds a force for the next step only.
---@param force V
function Body:apply_force(force) end

---Changes the velocity at once, by `impulse / mass`.
---@param impulse V
function Body:apply_impulse(impulse) end
