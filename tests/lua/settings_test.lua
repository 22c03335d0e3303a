-- The globals window, clock, mouse and keyboard.
local check = require "check"

check.test("defaults", function()
  check.equal(window.size, V(800, 600))
  check.equal(window.fade, 1)
  check.equal(clock.rate, 60)
  check.equal(tostring(clock.tick), "0")
  check.equal(mouse.location, V(400, 300))
  assert(not mouse.down("left") and not mouse.down("mouse_right") and not keyboard.down("space"))
end)

check.test("the view gives the mouse its units and a new world its bounds", function()
  window.view = { V(0, 2), V(4, -4) }
  check.near(mouse.location, V(2, -1))
  local bounds = World().bounds
  check.equal(bounds[1], V(0, -4))
  check.equal(bounds[2], V(4, 2))
  window.view = nil
  window.size = V(100, 50)
  check.equal(window.view[2], V(100, 50))
end)

check.test("a bad setting changes nothing", function()
  local mistakes = {
    { window, "title", 3 }, { window, "size", V.zero }, { window, "size", V(0 / 0, 9) },
    { window, "size", { 9, 9 } }, { window, "fade", 2 }, { window, "background", "blak" },
    { clock, "rate", 0 }, { clock, "rate", 0 / 0 }, { clock, "tick", 5 }, { mouse, "location", 1 },
  }
  for _, mistake in ipairs(mistakes) do
    local owner, name, value = table.unpack(mistake)
    local before = owner[name]
    check.fails(function() owner[name] = value end, name)
    check.equal(owner[name], before)
  end
  check.fails(function() window.view = { V.one, V.one } end, "area")
end)

check.test("misspelt names", function()
  check.fails(function() window.titel = "" end, "'title'")
  check.fails(function() return clock.ticks end, "'tick'")
  check.fails(function() return mouse.locaton end, "'location'")
  check.fails(function() keyboard.down("spcae") end, "'space'")
  check.fails(function() keyboard.down("R") end, "'r'")
end)
