-- Run by Moonpool: prints every name that a scene can use, as lines of "owner name". Many names
-- cannot be listed from Lua, so each word that occurs in the program is tried as one.
local given = require "given"

local NONSENSE = "no_such_name"

local function each_word(owner, is_name)
  local found = false
  for _, word in ipairs(given.words) do
    if is_name(word) then
      found = true
      print(owner .. " " .. word)
    end
  end
  assert(found, "found no names of " .. owner)
end

local function read(value, word)
  return value[word]
end

local function fields(owner, value)
  each_word(owner, function(word)
    local readable, field = pcall(read, value, word)
    return readable and field ~= nil
  end)
end

-- A word is an option unless it is refused in the way that nonsense is.
local function options(owner, call)
  local refusal = select(2, pcall(call, NONSENSE)):match("([%a ]+)'" .. NONSENSE .. "'")
  assert(refusal, owner .. " takes any option")
  each_word(owner, function(word)
    local taken, problem = pcall(call, word)
    return taken or not (problem:find(refusal .. "'" .. word .. "'", 1, true)
      or problem:find("can only be read"))
  end)
end

-- Before `init`, reading any of the engine's fields fails, even one that would be nil.
local function member(name, Kind)
  if Kind == Scene then return fields(name, Kind) end
  local Bare = class("Bare" .. name, Kind)
  function Bare.init() end
  local bare, world = Bare(), World()
  each_word(name, function(word)
    local readable, field = pcall(read, bare, word)
    return not readable or field ~= nil
  end)
  local function make(word)
    if Kind == World then return Kind({ [word] = print }) end
    return Kind(world, { [word] = print })
  end
  options(name .. "Options", make)
  options(name, make) -- which adds the methods that a subclass may define
end

for name, value in pairs(_G) do
  if not given.standard[name] then
    print("_G " .. name)
    if getmetatable(value) == "class" then
      member(name, value)
    elseif type(value) == "table" then
      fields(name, value)
    end
  end
end

for _, name in ipairs(given.libraries) do fields(name, require(name)) end
fields("Vector", V.one)
fields("Wire", require("wire").time)
options("StyleOptions", function(word) draw.circle(V.zero, 1, { [word] = print }) end)
options("PlotOptions", function(word) plot("series", 1, { [word] = print }) end)
options("ParamOptions", function(word) param("number", 1, { [word] = print }) end)
each_word("Button", function(word) return #word > 1 and pcall(keyboard.down, word) end)

local world = World({ edges = "bounce" })
local ball = Body(world, { location = V(400, 300), velocity = V(500, 0) })
options("RayOptions", function(word) world:raycast(V.zero, V.one, { [word] = print }) end)
fields("RayHit", select(2, world:raycast(V(400, 0), V(400, 600))))
function ball.on_hit(_, _, hit) fields("Hit", hit) end
world:step(1)
assert(world.hit_count == 1)
