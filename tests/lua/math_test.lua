local check = require "check"

local huge, pi = math.huge, math.pi

check.test("powers that a double holds are exact", function()
  local power = 0x1p-1074
  for exponent = -1074, 1023 do
    check.equal(2 ^ exponent, power)
    check.equal(math.log(power, 2), exponent)
    power = power * 2
  end
  for exponent = -22, 22 do
    check.equal(10 ^ exponent, tonumber("1e" .. exponent))
    check.equal(math.log(10 ^ exponent, 10), exponent)
  end
  for base = -200, 200 do
    local whole, exponent = base, 1
    while math.abs(whole) < 2 ^ 53 and exponent < 60 do
      check.equal(base ^ exponent, whole)
      whole, exponent = whole * base, exponent + 1
    end
    check.equal((base * base) ^ 0.5, math.abs(base))
    check.equal((base * base) ^ 1.5, math.abs(base * base * base))
  end
end)

check.test("special powers follow C", function()
  local zero, nan = 0.0, 0 / 0
  check.equal(nan ^ 0, 1)
  check.equal(1 ^ nan, 1)
  check.equal(zero ^ 0, 1)
  check.equal(zero ^ -1, huge)
  check.equal((-zero) ^ -3, -huge)
  check.equal(1 / (-zero) ^ 0.5, huge)
  check.equal((-huge) ^ 0.5, huge)
  check.equal(0.5 ^ huge, 0)
  check.equal((2 ^ 520) ^ -2, 2 ^ -1040)
  check.equal(1e200 ^ 3, huge)
  for _, exponent in ipairs({ 0.5, -1.5, 0.3, nan }) do
    local value = (-2) ^ exponent
    assert(value ~= value)
  end
end)

check.test("short cuts agree with the general power", function()
  for _ = 1, 2000 do
    local base, exponent = random(0.01, 100), math.random(-8, 8) / 2
    check.near(base ^ exponent / (base ^ (exponent + 0.25) * base ^ -0.25), 1, 1e-15)
    check.equal(base ^ 0.5, math.sqrt(base))
  end
end)

check.test("identities", function()
  check.equal(math.sin(0), 0)
  check.equal(math.sin(pi / 2), 1)
  check.equal(math.cos(pi), -1)
  check.equal(math.exp(0), 1)
  check.equal(math.log(1), 0)
  check.equal(math.log(0), -huge)
  check.equal(math.acos(-1), pi)
  check.equal(math.atan(1), pi / 4)
  check.equal(math.atan(0, -1), pi)
  check.near(math.sin(1e22), -0.8522008497671888, 2e-16)
  for _ = 1, 1000 do
    local x = random(-1.4, 1.4)
    check.near(math.sin(x) ^ 2 + math.cos(x) ^ 2, 1, 1e-15)
    check.near(math.asin(math.sin(x)), x, 2e-15)
    check.near(math.atan(math.tan(x)), x, 1e-15)
    check.near(math.log(math.exp(x)), x, 1e-15)
  end
end)

check.test("the bits are the same on every system", function()
  math.randomseed(1)
  local hash = 0
  for _ = 1, 2000 do
    local x, v = random(), V.rand() * 100
    local results = {
      math.sin(v.x), math.cos(v.x), math.tan(v.x), math.asin(x), math.acos(x), math.atan(v.x, v.y),
      math.exp(v.x), math.log(v.x), math.log(v.x, 2), math.log(v.x, 10), v.x ^ v.y, v.x ^ -2.5,
      v:rotate(x).x, v:angle(), v:normalize().y, v:reflect(V(x, 1)).x, random.gaussian(),
      noise(x, v:unpack()),
    }
    for _, result in ipairs(results) do
      hash = (hash ~ string.unpack("i8", string.pack("d", result))) * 0x100000001b3
      hash = hash ~ hash >> 32
    end
  end
  check.equal(("%016x"):format(hash), "6d44c31be8f0c9b6")
end)
