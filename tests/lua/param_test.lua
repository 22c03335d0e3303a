-- What `param` gives and refuses. Setting one is tested from outside, in tests/cli/params_test.lua.
local check = require "check"

check.test("a param that is not set is its default, of the same type", function()
  for _ = 1, 2 do
    check.equal(tostring(param("count", 3)), "3")
    check.equal(tostring(param("mass", 3.0, { min = 1 })), "3.0")
    check.equal(tostring(param("halves", 3, { step = 0.5 })), "3")
    check.equal(param("on", true), true)
    check.equal(param("off", false, {}), false)
    check.equal(param("huge", math.maxinteger), math.maxinteger)
    check.equal(param("vast", -1e308), -1e308)
    check.equal(param("重さ", 0.0), 0)
  end
end)

check.test("a wrong argument is named", function()
  for _, name in ipairs({ 1, "", "a\0b", "a\nb", "count\0", ("x"):rep(65) }) do
    check.fails(function() param(name, 3) end, "param's name", "1 to 64 bytes")
  end
  for _, name in ipairs({ "new", "count" }) do
    check.fails(function() param(name) end, name, "a number or a boolean, not nil")
    check.fails(function() param(name, "3") end, "a number or a boolean")
    check.fails(function() param(name, V.one) end, "a number or a boolean")
    check.fails(function() param(name, 0 / 0) end, "finite")
    check.fails(function() param(name, 3, 10) end, "options must be a table")
    check.fails(function() param(name, 3, { 0, 10 }) end, "min = 0, max = 10")
    check.fails(function() param(name, 3, { setp = 1 }) end, "did you mean 'step'")
    check.fails(function() param(name, 3, { min = "0" }) end, "the min of param", "a number")
    check.fails(function() param(name, 3, { max = math.huge }) end, "the max of param", "finite")
    check.fails(function() param(name, 3, { step = 0 }) end, "step", "positive")
    check.fails(function() param(name, 3, { min = 3, max = 3 }) end, "below its max")
    check.fails(function() param(name, 3, { min = 4 }) end, "below its min, 4")
    check.fails(function() param(name, 3, { max = 2 }) end, "above its max, 2")
    check.fails(function() param(name, true, { min = 0 }) end, "a switch")
  end
end)

check.test("one name has one default", function()
  check.fails(function() param("count", 4) end, "'count'", "default 4 here", "had 3")
  check.fails(function() param("on", 1) end, "'on'", "had true")
  check.equal(param("count", 3.0), 3)
end)

check.test("reading a param makes no garbage", function()
  collectgarbage("stop")
  local before = collectgarbage("count")
  for _ = 1, 1000 do param("count", 3) end
  check.equal(collectgarbage("count"), before)
  collectgarbage("restart")
end)

check.test("params are limited, and refused calls use none up", function()
  for i = 9, 64 do param("number " .. i, i) end
  check.fails(function() param("another", 1) end, "another", "limit of 64")
  check.equal(param("number 64", 64), 64)
end)
