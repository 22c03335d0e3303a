local check = require "check"

check.test("rgb", function()
  check.equal(rgb(1, 0.5, 0), "#ff8000")
  check.equal(rgb(0, 0, 1, 0.2), "#0000ff33")
  check.equal(rgb(0, 0, 1, 1), "#0000ff")
  check.equal(rgb(1 + 1e-15, -1e-15, 0), "#ff0000")
  for byte = 0, 255 do check.equal(rgb(0, byte / 255, 0), ("#00%02x00"):format(byte)) end
end)

check.test("hsl", function()
  local wheel = { "#ff0000", "#ffff00", "#00ff00", "#00ffff", "#0000ff", "#ff00ff", "#ff0000" }
  for sixth, expected in ipairs(wheel) do check.equal(hsl((sixth - 1) / 6, 1, 0.5), expected) end
  check.equal(hsl(0.3, 0, 0.2), "#333333")
  check.equal(hsl(0.3, 1, 1), "#ffffff")
  check.equal(hsl(7 / 12, 0.5, 0.4, 0), "#33669900")
end)

check.test("parts out of range are refused", function()
  check.fails(function() rgb(255, 0, 0) end, "rgb", "0 to 1", "255")
  check.fails(function() rgb(1, 1) end, "nil")
  check.fails(function() rgb(1, 1, "1") end, "string")
  check.fails(function() rgb(1, 1, 1, 0 / 0) end, "NaN")
  check.fails(function() hsl(120, 1, 0.5) end, "hsl", "0 to 1", "120")
end)

check.test("bad colours are explained", function()
  local function refuses(color, ...)
    check.fails(function() draw.circle(V.zero, 1, { fill = color }) end, "fill", ...)
  end
  refuses("gren", "'gren'", "did you mean")
  refuses("Red", "'red'")
  refuses("blue_ligth", "'blue_light'")
  refuses("light_blue", "'lightblue'")
  refuses("", "no color")
  refuses("red\0", "no color")
  refuses("#12345", "hex digits")
  refuses("#gg0000", "hex digits")
  refuses(0xff0000, "a color")
  refuses({ 1, 0, 0 }, "a color", "a table")
end)
