local check = require "check"

local COUNT = 20000

local function mean_and_deviation(sample)
  local sum, squares = 0, 0
  for _ = 1, COUNT do
    local value = sample()
    sum, squares = sum + value, squares + value * value
  end
  return sum / COUNT, math.sqrt(squares / COUNT - (sum / COUNT) ^ 2)
end

local function is_uniform(sample, low, high)
  local mean, deviation = mean_and_deviation(function()
    local value = sample()
    assert(math.type(value) == "float" and value >= low and value < high)
    return (value / 2 - low / 2) / (high / 2 - low / 2)
  end)
  check.near(mean, 0.5, 0.01)
  check.near(deviation, 12 ^ -0.5, 0.01)
end

check.test("floats fill their range evenly", function()
  is_uniform(random, 0, 1)
  is_uniform(math.random, 0, 1)
  is_uniform(function() return random(10) end, 0, 10)
  is_uniform(function() return random(-3, 5) end, -3, 5)
  is_uniform(function() return random(-1.7e308, 1.7e308) end, -1.7e308, 1.7e308)
  is_uniform(function() return V.rand().x end, 0, 1)
  is_uniform(function() return V.rand().y end, 0, 1)
  check.equal(random(2, 2), 2)
  for _ = 1, 100 do check.equal(random(1, 1 + 2 ^ -52), 1) end
end)

check.test("gaussian", function()
  local mean, deviation = mean_and_deviation(function() return random.gaussian(10, 2) end)
  check.near(mean, 10, 0.07)
  check.near(deviation, 2, 0.05)
  local share = mean_and_deviation(function() return math.abs(random.gaussian()) < 1 and 1 or 0 end)
  check.near(share, 0.6827, 0.015)
  check.equal(random.gaussian(3, 0), 3)
end)

check.test("whole numbers and picks are even", function()
  local samples = {
    function() return math.random(3) end,
    function() return math.random(-5, -3) + 6 end,
    function() return random.pick({ 1, 2, 3 }) end,
  }
  for _, sample in ipairs(samples) do
    local shares = { 0, 0, 0 }
    for _ = 1, COUNT do
      local value = sample()
      shares[value] = shares[value] + 1 / COUNT
    end
    for _, share in ipairs(shares) do check.near(share, 1 / 3, 0.015) end
  end
  check.equal(math.random(7, 7), 7)
  check.equal(math.type(math.random(2.0)), "integer")
  check.near(mean_and_deviation(function() return math.random(0) / 2 ^ 63 end), 0, 0.02)
end)

check.test("one stream, set by its seed", function()
  local function after(...)
    math.randomseed(...)
    return table.concat({ random(), math.random(0), V.rand().y, random.gaussian() }, " ")
  end
  check.equal(after(5), after(5))
  check.equal(after(0.25), after(0.25))
  assert(after(5) ~= after(6) and after(5) ~= after(5, 1))
  after(5)
  local unseeded = after()
  after(5)
  check.equal(after(), unseeded)
  math.randomseed(9)
  local first = V(random(), math.random())
  math.randomseed(9)
  check.equal(V.rand(), first)
end)

check.test("bad arguments", function()
  check.fails(function() random("3") end, "high end", "string")
  check.fails(function() random(nil, 1) end, "low end", "nil")
  check.fails(function() random(0, math.huge) end, "finite")
  check.fails(function() random(1, 2, 3) end, "at most two")
  check.fails(function() random.gaussian(0, -1) end, "deviation")
  check.fails(function() random.pick({}) end, "empty")
  check.fails(function() random.pick(1, 2) end, "a list")
  check.fails(function() V.rand(5) end, "no arguments")
  check.fails(function() math.random(2, 1) end, "interval is empty")
  check.fails(function() math.random(1.5) end, "integer")
  check.fails(function() math.random(1, 2, 3) end, "wrong number of arguments")
end)
