-- Values to pass: ordinary ones, extreme ones, and ones of the wrong type.
local values = {}

local pick, chance = random.pick, math.random

local EXTREMES = { 0, -0.0, 0 / 0, math.huge, -math.huge, 1.7976931348623157e308, -1e308, 1e300,
  1e155, -1e155, 1e40, 1e18, 1e9, 1e-9, 1e-18, 1e-155, 1e-300, 5e-324, -5e-324, -1, 2 ^ 31, 2 ^ 32,
  2 ^ 53, 2 ^ 63, math.maxinteger, math.mininteger, 0x7fffffff, 0x100000001 }
local WORDS = { "", "x", "12", "red", "#12345", "#80808080", "wrap", "bounce", "open", "left",
  "%s%n", "a\0b", "\xff\xfe", "日本", ("long"):rep(300) }

-- The share of numbers that are extreme.
values.wildness = 0.1

function values.number()
  if chance() < values.wildness then return pick(EXTREMES) end
  return pick({ chance(), chance(0, 4), chance() * 100 })
end

function values.vector()
  if chance() < values.wildness then return V(pick(EXTREMES), pick({ pick(EXTREMES), 0, 50 })) end
  return chance() < 0.2 and V(chance(0, 2), chance(0, 2)) * 50 or V.rand() * 100
end

function values.boolean()
  return chance() < 0.5
end

function values.word()
  return pick(WORDS)
end

function values.list(make, count)
  local list = {}
  for i = 1, count or chance(0, 5) do list[i] = make() end
  return list
end

-- Whatever touches it runs `meddle`.
function values.trap(meddle)
  local metatable = {}
  for name in ("index newindex call len eq lt le add mul concat close"):gmatch("%a+") do
    metatable["__" .. name] = function() meddle() end
  end
  function metatable.__tostring() return meddle() or "trap" end
  return setmetatable({}, metatable)
end

-- A plain table dressed as another value, or with all that it holds.
function values.forgery(original)
  local copy, metatable = {}, getmetatable(original)
  if type(original) == "table" then
    for key, value in next, original do copy[key] = value end
  end
  return setmetatable(copy, type(metatable) == "table" and metatable or nil)
end

return values
