-- How trails look.
local cli = require "cli"

local BLACK = "#000000"

-- A white body goes right along y = 50, at 10 pixels a tick.
local function picture(ticks, methods)
  cli.write("a.lua", cli.scene([[
window.size, window.background = V(400, 100), "black"
function App:init()
  self.world = World({ edges = "wrap" })
  self.body = Body(self.world,
    { location = V(5, 50), velocity = V(600, 0), radius = 2, color = "white", trail = 20 })
end ]] .. (methods or "")))
  cli.succeeds({ "a.lua", "--headless", "--ticks", ticks, "--screenshot", "a.png" })
end

local function brightness(x, y)
  return tonumber(cli.pixel("a.png", x, y or 50):sub(2, 3), 16)
end

local function assert_rising(...)
  local last = 0
  for _, x in ipairs({ ... }) do
    local present = brightness(x)
    assert(present > last, ("%d at x = %d, after %d"):format(present, x, last))
    last = present
  end
end

cli.test("a trail fades over its ticks, however many steps they take", function()
  for _, steps in ipairs({ 1, 7 }) do
    picture(30, ("function App:update(dt) for _ = 1, %d do self.world:step(dt / %d) end end")
      :format(steps, steps))
    cli.equal(cli.pixel("a.png", 100, 50), BLACK)
    assert_rising(120, 160, 200, 240, 300)
  end
end)

cli.test("a trail goes through a seam, not across the world", function()
  picture(50)
  cli.equal(cli.pixel("a.png", 200, 50), BLACK)
  assert_rising(340, 398, 10, 100)
  assert(brightness(1) > 0)
end)

cli.test("a teleport leaves a gap", function()
  picture(15, [[function App:update(dt)
    if clock.tick == 10 then self.body.location = V(300, 50) end
    self.world:step(dt)
  end]])
  cli.equal(cli.pixel("a.png", 200, 50), BLACK)
  assert_rising(50, 90, 305, 350)
end)

cli.test("a trail goes with its body, or when it is set to 0", function()
  for _, change in ipairs({ "self.body:remove()", "self.body.trail = 0" }) do
    picture(15, "function App:draw() if clock.tick == 15 then " .. change
      .. " end self.world:draw() end")
    cli.equal(cli.pixel("a.png", 140, 50), BLACK)
  end
end)

cli.finish()
