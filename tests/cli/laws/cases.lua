-- Laws that chance would not write. Each is loaded under its name, which --profile shows.
local twins = require "twins"

local function case(name, body, outcome, before_step, prelude)
  local law = assert(load((prelude or "") .. " return function(self, b)\n" .. body .. "\nend",
    "@" .. name))()
  local message = twins.compare({ law }, name, before_step)
  assert(message:find(outcome or "ok", 1, true) == 1, name .. ": " .. message)
end

case("yes_changes", "return V(self.strength * b.mass, shared + self.list[1])",
  nil, function(step, zone)
  zone.strength, zone.list[1], _G.shared = step, step / 3, step * 7
end)
local sine = math.sin
case("yes_replaced", "return V(math.sin(b.angle), 0)", nil, function(step)
  rawset(math, "sin", step == 1 and math.cos or function(x) return x * 2 end)
end)
rawset(math, "sin", sine)
case("yes_metamethods", "local z = Z(b.mass, 1) * Z(2, b.spin) return V(z.re, z.twice)",
  nil, nil, [[
  local Z = class("Z") function Z:init(re, im) self.re, self.im = re, im end
  function Z.__mul(p, q) return Z(p.re * q.re - p.im * q.im, p.re * q.im + p.im * q.re) end
  function Z:__index(key) return key == "twice" and self.im * 2 or nil end]])
case("yes_input",
  "return mouse.down() and V.one or keyboard.down('a') and V.zero or window.size / b.mass")
case("yes_world", "return self.world.gravity * -b.mass + b.world.bounds[2] * clock.rate")
case("yes_pairs",
  "local s = 0 for k, x in pairs(self.list) do s = s + k * x * b.spin end return V(s, 0)")
case("yes_param", "if b.mass > 1 then return V(param('k', 1.5, { min = 0, max = 4 }), 0) end")
case("yes_untaken",
  "if b.mass > 100 then print(param('never', 1)) error('no') end return b.velocity")
case("yes_objects", "local t = b.spin > 0 and self.list or { 4, 5 } return V(t[1], t[2])")
case("yes_long_loop",
  "local f = 0 for i = 1, 60 do if b.spin * 6 > i then f = f + b.mass end end return V(f, 0)")

case("no_random", "return V(math.random(1, 1), 0)")
case("no_own", "return V(b.charge or 1, 0)")
case("no_write", "self.last = b.mass return V.one")
case("no_loop", "local x = b.mass while x < 1e9 do x = x * 1.5 end return V(x, 0)")
case("no_recursion", "return V(f(b.mass * 3), 0)", nil, nil,
  "local function f(x) return x < 2 and x or f(x - 1) + f(x - 2) end")
case("no_overflow", "return V(math.floor(b.mass) * math.maxinteger % 1000, 0)")
case("no_large", "local x = b.spin for _ = 1, 5000 do x = x * 0.5 + 1 end return V(x, 0)")
case("no_zero", "return b.velocity:normalize()", "no_zero:2: cannot normalize")
case("no_nil", "local x = b.mass > 1 and 2 or nil return V(x + 1, 0)",
  "no_nil:2: attempt to perform")
case("no_division", "return V(1 // math.floor(b.friction), 0)", "no_division:2: attempt to")
case("no_result", "return b.mass > 1 and V.one", "force must return a V or nil, not a boolean")
case("no_infinity", "return V(1 / b.friction, 0)", "the force")

-- This one comes last, since no law is compiled after it.
case("no_hidden", "return V(b.mass, 0)", nil, function(_, _, world)
  for body in world:bodies() do rawset(body, "mass", 9) end
end)
