local check = require "check"

local huge, pi = math.huge, math.pi

local function any()
  return V(random(-100, 100), random(-100, 100))
end

check.test("fields and constants", function()
  local v = V(3, -4.5)
  check.equal(v.x, 3)
  check.equal(v.y, -4.5)
  check.equal(math.type(v.x), "float")
  check.equal(V(v:unpack()), v)
  check.equal(V.zero, V(0, 0))
  check.equal(V.one, V(1, 1))
  check.equal(v:with_x(1), V(1, -4.5))
  check.equal(v:with_y(1), V(3, 1))
end)

check.test("operators are Lua's own, part by part", function()
  local operators = {
    function(a, b) return a + b end,
    function(a, b) return a - b end,
    function(a, b) return a * b end,
    function(a, b) return a / b end,
    function(a, b) return a % b end,
  }
  for _ = 1, 200 do
    local a, b, n = any(), any(), random(-9, 9)
    for _, apply in ipairs(operators) do
      check.equal(apply(a, b), V(apply(a.x, b.x), apply(a.y, b.y)))
      check.equal(apply(a, n), V(apply(a.x, n), apply(a.y, n)))
      check.equal(apply(n, b), V(apply(n, b.x), apply(n, b.y)))
    end
    check.equal(-a, V(-a.x, -a.y))
  end
  check.equal(V(-1, 1) % huge, V(huge, 1))
  check.equal(V(-6, 6) % V(3, -3), V.zero)
  check.equal(V(1, -1) / 0, V(huge, -huge))
end)

check.test("equality is by value", function()
  assert(V(1, 2) == V(1, 2) and V(1, 2) ~= V(1, 3) and V(1, 2) ~= V(0, 2))
  assert(V(0, 0) ~= 0 and V(1, 2) ~= { x = 1, y = 2 })
  assert(V(0 / 0, 0) ~= V(0 / 0, 0))
end)

check.test("text", function()
  check.equal(tostring(V(1, 2.5)), "V(1, 2.5)")
  check.equal(tostring(V(0 / 0, -(0 / 0))), "V(nan, nan)")
  check.equal(tostring(V(0 / 0, 0).x), tostring(V(-(0 / 0), 0).x))
  check.equal(tostring(V(huge, -huge)), "V(inf, -inf)")
  check.equal(tostring(-V.zero), "V(0, 0)")
  check.equal("at " .. V(1, 2) .. 3, "at V(1, 2)3")
  check.equal(V.one .. V.zero, "V(1, 1)V(0, 0)")
end)

check.test("lengths neither overflow nor underflow", function()
  for _, unit in ipairs({ 1, 2 ^ 1000, 2 ^ -1000, 2 ^ -1074 }) do
    local v = V(3, 4) * unit
    check.equal(v:magnitude(), 5 * unit)
    check.equal(v:length(), 5 * unit)
    check.equal(v:distance(-v), 10 * unit)
    check.near(v:normalize(), V(0.6, 0.8))
    check.near(V(25, 0):project(v), V(9, 12))
  end
  check.near(V(1.7e308, 1.7e308):normalize(), V.from_angle(pi / 4))
  check.equal(V(3, 4):magnitude_squared(), 25)
end)

check.test("changing the length", function()
  local v = V(3, 4)
  check.near(v:with_length(10), V(6, 8))
  check.near(v:with_length(-5), -v)
  check.near(v:limit(1), V(0.6, 0.8))
  check.equal(v:limit(6), v)
  check.near(v:clamp_length(10, 20), V(6, 8))
  check.near(v:clamp_length(1, 2.5), v / 2)
  check.equal(v:clamp_length(1, huge), v)
end)

check.test("the zero vector", function()
  check.fails(function() V.zero:normalize() end, "zero", "normalize_or_zero")
  check.fails(function() V.one:reflect(V.zero) end, "zero")
  check.equal(V.zero:normalize_or_zero(), V.zero)
  check.equal(V.zero:with_length(2), V.zero)
  check.equal(V.zero:clamp_length(1, 2), V.zero)
  check.equal(V.one:project(V.zero), V.zero)
  check.equal(V.zero:angle(), 0)
  check.equal((-V.zero):angle(), 0)
end)

check.test("angles", function()
  check.equal(V(1, 0):perp(), V(0, 1))
  check.equal((-V(1, 0)):angle(), pi)
  check.near(V.from_angle(pi / 6, 2), V(3 ^ 0.5, 1))
  for _ = 1, 200 do
    local a, turn = any(), random(-3, 3)
    local b, squared = a:rotate(turn), a:magnitude_squared()
    check.near(V.from_angle(turn):angle(), turn)
    check.near(a:dot(b) / squared, math.cos(turn))
    check.near(a:cross(b) / squared, math.sin(turn))
  end
end)

check.test("lerp, project and reflect", function()
  check.equal(V(1, -2):reflect(V(0, 7)), V(1, 2))
  check.equal(V(2, 0):project(V(3, 3)), V(1, 1))
  for _ = 1, 200 do
    local a, b = any(), any()
    check.equal(a:lerp(b, 0), a)
    check.equal(a:lerp(b, 1), b)
    check.near(a:lerp(b, 0.5), (a + b) / 2)
    check.near(a:project(b) + a:project(b:perp()), a)
    check.near(a:reflect(b):dot(b), -a:dot(b), 1e-10)
    check.near(a:reflect(b):cross(b), a:cross(b), 1e-10)
  end
end)

check.test("round", function()
  check.equal(V(2.5, -2.5):round(), V(3, -3))
  check.equal(V(1.23456, -0.005678):round(3), V(1.235, -0.006))
  check.equal(V(1250, 149):round(-2), V(1300, 100))
  check.equal(V(1e300, huge):round(20), V(1e300, huge))
  check.fails(function() V.one:round(0.5) end, "whole number", "0.5")
end)

check.test("mistakes are explained at their line", function()
  local v = V(1, 2)
  local mistakes = {
    { function() v.x = 1 end, "with_x" },
    { function() v.y = 1 end, "with_y" },
    { function() v.magnitude() end, "colon", "v:magnitude" },
    { function() v.dot(v) end, "colon", "v:dot" },
    { function() v.lerp(v, 0.5) end, "colon" },
    { function() v:magnitud() end, "'magnitude'" },
    { function() v:normalise() end, "'normalize'" },
    { function() return v.z end, "'z'", "'x' and 'y'" },
    { function() return v[1] end, "'1'" },
    { function() return v[true] end, "true" },
    { function() V(1) end, "two numbers, not 1" },
    { function() V(1, 2, 3) end, "two numbers, not 3" },
    { function() V("1", 2) end, "x in V(x, y)", 'the string "1"' },
    { function() V(1, nil) end, "y in V(x, y)", "nil" },
    { function() return v + nil end, "right side of +", "nil" },
    { function() return "2" * v end, "left side of *", 'the string "2"' },
    { function() return v < V.one end, "magnitude" },
    { function() return v >= 0 end, "magnitude" },
    { function() return #v end, "magnitude" },
    { function() return v ^ 2 end, "magnitude_squared" },
    { function() return v .. nil end, "nil" },
    { function() v:dot({ x = 1, y = 2 }) end, "v:dot", "a V, not a table" },
    { function() v:rotate(v) end, "a number, not V(1, 2)" },
    { function() v:limit(-1) end, "0 or more" },
    { function() v:clamp_length(2, 1) end, "min", "max" },
  }
  for _, mistake in ipairs(mistakes) do check.fails(table.unpack(mistake)) end
  check.equal(getmetatable(v), "V")
end)

check.test("operators agree for variables and constants on either side", function()
  local v, two, half = V(3, -5), 2, 0.5
  for _ = 1, 20000 do
    assert(v + 2 == V(5, -3) and 2 + v == v + two and v - 2 == V(1, -7) and 2 - v == V(-1, 7))
    assert(v * 0.5 == V(1.5, -2.5) and 0.5 * v == half * v and v - 0.5 == V(2.5, -5.5))
    assert(v / 2 == V(1.5, -2.5) and 15 / v == V(5, -3) and v % 2 == V(1, 1) and 7 % v == V(1, -3))
  end
  local before = collectgarbage("count")
  for _ = 1, 500000 do v = v + v - v * 1 end
  assert(collectgarbage("count") < before + 8000)
  check.fails(function() return v // 2 end, "arithmetic")
  check.fails(function() return v << 1 end, "bitwise")
end)
