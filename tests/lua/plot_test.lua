-- What `plot` refuses. What it writes is tested from outside, in tests/cli/csv_test.lua.
local check = require "check"

check.test("a wrong argument is named", function()
  check.fails(function() plot(1, 2) end, "plot's name")
  check.fails(function() plot(nil, 2) end, "plot's name")
  for _, name in ipairs({ "", "a\0b", "\xff", ("x"):rep(201) }) do
    check.fails(function() plot(name, 1) end, "1 to 200 bytes")
    check.fails(function() plot("a", 1, { chart = name }) end, "plot's chart")
  end
  check.fails(function() plot("a") end, "plot's value must be a number")
  check.fails(function() plot("a", "1") end, "plot's value must be a number")
  check.fails(function() plot("a", V.one) end, "plot's value must be a number")
  check.fails(function() plot("a", 1, 2) end, "plot's options")
  check.fails(function() plot("a", 1, { x = 0 / 0 }) end, "plot's x", "finite")
  check.fails(function() plot("a", 1, { chrat = "b" }) end, "did you mean 'chart'")
end)

check.test("a histogram takes a list of numbers, and names what is not one", function()
  check.fails(function() plot.histogram(1, {}) end, "plot.histogram's name")
  check.fails(function() plot.histogram("a", 1) end, "a list of numbers")
  check.fails(function() plot.histogram("a", { speed = 1 }) end, "a list of numbers")
  check.fails(function() plot.histogram("a", { 1, "2" }) end, "value 2 must be a number")
  for i = 1, 64 do plot.histogram("histogram " .. i, { i, 0 / 0, math.huge }) end
  check.fails(function() plot.histogram("another", {}) end, "another", "limit of 64")
  plot.histogram("histogram 1", {})
end)

check.test("series are limited, and refused calls use none up", function()
  for i = 1, 1024 do plot("series " .. i, i) end
  check.fails(function() plot("another", 1) end, "another", "limit of 1024")
  plot("series 1", 0)
end)

check.test("the points of one tick are limited", function()
  check.fails(function()
    while true do plot("series 1", 1, { chart = ("c"):rep(200) }) end
  end, "too much plotting", "64 MB")
end)
