-- Two small worlds and their members, living or removed, and what must always hold of them.
local names = require "names"

local stage = { worlds = {}, members = {} }

local pick, chance = random.pick, math.random

local KINDS = { Body = Body, Zone = Zone, Wall = Wall, Spring = Spring, Rod = Rod }
local HOOKS = { Body = { "update", "draw", "on_hit" }, Wall = { "update", "draw", "on_hit" },
  Zone = { "update", "draw", "force", "on_enter", "on_exit" }, Spring = { "update", "draw" },
  Rod = { "update", "draw" } }

-- Before `init`, reading any of the engine's fields fails, even one that would be nil.
local function fields_of(name, Kind)
  local Bare = class("Bare" .. name, Kind)
  function Bare.init() end
  local bare, fields = Bare(), {}
  for _, word in ipairs(names) do
    if not pcall(function() return bare[word] end) then fields[#fields + 1] = word end
  end
  return fields, bare
end

stage.fields, stage.bare = {}, {}
for name, Kind in pairs({ World = World, Body = Body, Zone = Zone, Wall = Wall, Spring = Spring,
  Rod = Rod }) do
  stage.fields[Kind], stage.bare[#stage.bare + 1] = fields_of(name, Kind)
end

local kinds = {}

function stage.kind_of(value)
  return kinds[getmetatable(value)]
end

function stage.keep(member)
  kinds[getmetatable(member)] = member.class
  local list = member.class == World and stage.worlds or stage.members
  list[math.min(#list + 1, list == stage.worlds and 3 or 40)] = member
  return member
end

function stage.member(Kind)
  for _ = 1, 50 do
    local member = pick(stage.members)
    if not Kind or member.class == Kind then return member end
  end
end

local function options_for(name, bodies)
  local place = V.rand() * 100
  if name == "Body" then
    return { location = place, velocity = V.rand() * 100 - 50, radius = pick({ 0, 2, 9 }),
      restitution = pick({ 0, 0.5, 1 }), friction = pick({ 0, 1 }), solid = chance() < 0.8,
      fixed = chance() < 0.1, trail = pick({ 0, 3 }) }
  elseif name == "Zone" then
    return { location = place, radius = 40, drag_coefficient = pick({ 0, -0.01, 0.001 }),
      damping = pick({ 0, 1 }), friction = pick({ 0, 5 }) }
  elseif name == "Wall" then
    return pick({ { from = place, to = V.rand() * 100 }, { location = place, size = V(20, 30) },
      { points = { place, V.rand() * 100, V.rand() * 100 }, velocity = V(3, 0) } })
  end
  return { a = bodies[chance(3)], b = pick({ bodies[chance(4, 6)], place }),
    stiffness = name == "Spring" and 10 or nil, slack = name == "Rod" and chance() < 0.5 or nil }
end

local function populate(world, meddle)
  local bodies = {}
  for name in (("Body "):rep(6) .. ("Zone Wall Spring Rod "):rep(2)):gmatch("%a+") do
    if name == "Body" or chance() < 0.6 then
      local options = options_for(name, bodies)
      if chance() < 0.25 then options[pick(HOOKS[name])] = meddle end
      local member = stage.keep(KINDS[name](world, options))
      if name == "Body" then bodies[#bodies + 1] = member end
    end
  end
end

-- `meddle` is what some members have for a method.
function stage.build(meddle)
  stage.worlds, stage.members = {}, {}
  for _ = 1, 2 do
    populate(stage.keep(World({ bounds = { V.zero, V(100, 100) }, gravity = V(0, pick({ 0, 10 })),
      edges = pick({ "open", "wrap", "bounce" }), attraction = pick({ 0, 0, 100 }),
      max_speed = chance() < 0.3 and 200 or nil })), meddle)
  end
  stage.member():remove()
end

function stage.is_vector(value)
  return type(value) == "userdata" and pcall(V.one.unpack, value)
end

-- Whether NaN is in a number, a V, or a plain table of them.
function stage.holds_nan(value)
  if type(value) == "table" and not getmetatable(value) then
    for _, item in pairs(value) do
      if stage.holds_nan(item) then return true end
    end
  end
  return value ~= value or stage.is_vector(value) and (value.x ~= value.x or value.y ~= value.y)
end

local function record(state, object)
  for _, field in ipairs(stage.fields[object.class]) do
    local value = object[field]
    local is_list = type(value) == "table" and not getmetatable(value)
    for _, item in ipairs(is_list and value or { value or false }) do state[#state + 1] = item end
  end
end

-- Every field of everything, as a list.
function stage.state()
  local state = {}
  for _, world in ipairs(stage.worlds) do record(state, world) end
  for _, member in ipairs(stage.members) do
    if not member.removed then record(state, member) end
  end
  return state
end

local function is_extreme(number)
  return number ~= 0 and math.abs(math.log(math.abs(number), 10)) > 4
end

function stage.is_tame()
  for _, value in ipairs(stage.state()) do
    if type(value) == "number" and is_extreme(value) then return false end
    if stage.is_vector(value) and is_extreme(value:magnitude()) then return false end
  end
  return true
end

function stage.differs(before, after)
  for i = 1, math.max(#before, #after) do
    if before[i] ~= after[i] then return true end
  end
  return false
end


return stage
