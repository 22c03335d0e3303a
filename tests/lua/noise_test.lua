local check = require "check"

local function any_point(dimensions)
  local point = {}
  for axis = 1, dimensions do point[axis] = random(-1000, 1000) end
  return point
end

check.test("uses most of [0, 1], on whole points too", function()
  for dimensions = 1, 3 do
    for _, snap in ipairs({ tonumber, math.floor }) do
      local lowest, highest, sum = 1, 0, 0
      for _ = 1, 4000 do
        local point = any_point(dimensions)
        for axis = 1, dimensions do point[axis] = snap(point[axis]) end
        local value = noise(table.unpack(point))
        lowest, highest, sum = math.min(lowest, value), math.max(highest, value), sum + value
      end
      assert(lowest >= 0 and lowest < 0.2 and highest > 0.8 and highest <= 1)
      check.near(sum / 4000, 0.5, 0.03)
    end
  end
end)

check.test("is smooth across the borders of cells", function()
  local step = 1e-4
  for dimensions = 1, 3 do
    for _ = 1, 500 do
      local point, axis, values = any_point(dimensions), math.random(dimensions), {}
      local border = math.random(-3, 3)
      for i = -1, 1 do
        point[axis] = border + i * step
        values[i] = noise(table.unpack(point))
      end
      local before, after = (values[0] - values[-1]) / step, (values[1] - values[0]) / step
      assert(math.abs(before) < 3)
      check.near(before, after, 10 * step)
    end
  end
end)

check.test("a coordinate left out is 0, and each one matters", function()
  for _ = 1, 100 do
    local x, y, z = table.unpack(any_point(3))
    check.equal(noise(x), noise(x, 0, 0))
    check.equal(noise(x, y, nil), noise(x, y, 0))
    assert(noise(x, y, z) ~= noise(y, x, z) and noise(x, y, z) ~= noise(x, y, -z))
  end
end)

check.test("huge and tiny coordinates", function()
  local seen = {}
  for _, x in ipairs({ 2 ^ 32, 2 ^ 53, -2 ^ 62, 2 ^ 63, 1e300, -1.7e308, -1e-300 }) do
    local value = noise(x, 0.5, x)
    assert(value >= 0 and value <= 1 and not seen[value])
    seen[value] = true
  end
  check.near(noise(-1e-300), noise(0))
end)

check.test("is apart from the random stream", function()
  math.randomseed(3)
  local first = random()
  local value = noise(0.5)
  math.randomseed(3)
  noise(7.5)
  check.equal(random(), first)
  math.randomseed(4)
  check.equal(noise(0.5), value)
end)

check.test("bad arguments", function()
  check.fails(function() noise() end, "x in noise", "nil")
  check.fails(function() noise(V.one) end, "a number", "V(1, 1)")
  check.fails(function() noise(1, 0 / 0) end, "y in noise", "NaN")
  check.fails(function() noise(1, 2, 3, 4) end, "at most three")
end)
