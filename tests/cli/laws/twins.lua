-- Steps two equal worlds: one whose laws may be compiled, and one in which a side effect keeps them
-- interpreted. Their bodies, and any error, must be the same bit for bit.
local twins = {}

local Law = class("Law", Zone)
Law.strength, Law.count = 0.75, 3
function Law:scaled(x) return x * self.strength end

local awkward = { 0.0, -0.0, 1.0, -1.0, 2.0, 0.5, -0.5, 3.0, -2.5, 10.0, 1e-200 }

local function number(i, salt)
  if (i + salt) % 3 == 0 then return awkward[(i * salt) % #awkward + 1] end
  return (noise(i * 1.37, salt * 7.1) - 0.5) * 20
end

local function populate(world)
  world:spawn(37, function(i)
    return {
      location = V(number(i, 1), number(i, 2)),
      velocity = i % 9 == 0 and V.zero or V(number(i, 4), number(i, 5)),
      mass = 2 ^ (i % 3), radius = 0.01 * i, angle = number(i, 7), spin = number(i, 8),
      friction = i % 2, restitution = i % 5 / 4, solid = false, fixed = i == 20,
    }
  end)
end

local calls = 0

local function run(laws, is_interpreted, before_step)
  local world = World({ gravity = V(0, 0.25) })
  populate(world)
  local zones = {}
  for i, law in ipairs(laws) do
    zones[i] = Law(world, i == 2 and { location = V(1, 1), radius = 5 } or {})
    zones[i].offset, zones[i].list = V(1.5, -2), { 2, 0.5, -1 }
    zones[i].force = is_interpreted and function(self, body)
      calls = calls + 1
      return law(self, body)
    end or law
  end
  local ok, message = pcall(function()
    for step = 1, 2 do
      if before_step then before_step(step, zones[1], world) end
      world:step(1)
    end
  end)
  if type(message) ~= "string" then message = "a " .. type(message) end
  -- A result that is refused is blamed on the method, which differs.
  local lines = { ok and "ok" or message:gsub("^.-: (force must)", "%1"):gsub("^.-: (the force)",
    "%1") }
  for body in world:bodies() do
    lines[#lines + 1] = ("%a %a"):format(body.velocity:unpack())
  end
  return lines
end

-- `laws` is a list of functions. Returns "ok" or the error.
function twins.compare(laws, description, before_step)
  local calls_before = calls
  local compiled, interpreted = run(laws, false, before_step), run(laws, true, before_step)
  assert(calls > calls_before)
  for i, line in ipairs(interpreted) do
    if compiled[i] ~= line then
      error(
        ("line %d is %s, and interpreted %s, for\n%s"):format(i, compiled[i], line, description))
    end
  end
  return compiled[1]
end

return twins
