-- What draw refuses. What it writes is checked in tests/script/draw_test.c.
local check = require "check"

local a, b, nowhere = V(1, 2), V(3, 4), V(0 / 0, 0)

local shapes = {
  function(style) draw.circle(a, 1, style) end,
  function(style) draw.rect(a, b, style) end,
  function(style) draw.line(a, b, style) end,
  function(style) draw.arrow(a, b, style) end,
  function(style) draw.path({ a, b }, style) end,
  function(style) draw.polygon({}, style) end,
  function(style) draw.text("雨", a, style) end,
}

check.test("every shape checks its style", function()
  local mistakes = {
    { { strok = "red" }, "'strok'", "'stroke'" },
    { { color = "red" }, "'color'", "fill" },
    { { "red" }, "key", "fill" },
    { { width = -1 }, "width", "-1" },
    { { size = "big" }, "size", "big" },
    { { size = 1e9 }, "size", "4096" },
    { { align = "centre" }, "align", '"center"' },
    { "rde", "'red'" },
    { 3, "style", "3" },
  }
  for _, shape in ipairs(shapes) do
    shape({ fill = "red", stroke = false, width = 2, size = 9, align = "right" })
    for _, mistake in ipairs(mistakes) do
      check.fails(function() shape(mistake[1]) end, table.unpack(mistake, 2))
    end
  end
end)

check.test("geometry must be finite and of the right type", function()
  check.fails(function() draw.circle(1, 2, 3) end, "draw.circle's centre", "a V")
  check.fails(function() draw.circle(nowhere, 1) end, "finite", "V(nan, 0)")
  check.fails(function() draw.circle(a, -1) end, "radius", "-1")
  check.fails(function() draw.circle(a, math.huge) end, "radius", "finite")
  check.fails(function() draw.rect(a, 5) end, "size")
  check.fails(function() draw.line(a, nowhere) end, "draw.line's end")
  check.fails(function() draw.arrow(nil, a) end, "draw.arrow's start")
  check.fails(function() draw.path(a, b) end, "a list")
  check.fails(function() draw.polygon({ a, b, 7 }) end, "number 3 of", "not 7")
  check.fails(function() draw.path({ a, nowhere }) end, "number 2 of", "finite")
  check.fails(function() draw.text(a, "label") end, "location")
  check.fails(function() draw.text(nil, a) end, "text", "nil")
  check.fails(function() draw.translate(1, 2) end, "a V")
  check.fails(function() draw.rotate(0 / 0) end, "angle", "NaN")
  check.fails(function() draw.scale("2") end, "a number or a V")
  check.fails(function() draw.scale(2, 3) end, "V(x, y)")
end)

check.test("pushes and pops must match, within a limit", function()
  check.fails(function() draw.pop() end, "draw.push")
  for _ = 1, 256 do draw.push() end
  check.fails(function() draw.push() end, "256", "draw.pop")
  draw.scale(1e200)
  check.fails(function() draw.scale(1e200) end, "finite")
  for _ = 1, 256 do draw.pop() end
  draw.screen()
  draw.pop()
  check.fails(function() draw.pop() end, "draw.push")
end)
