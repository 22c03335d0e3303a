-- The window's own panels and keys, in a real window.
local cli = require "cli"
local desktop = require "desktop"

local BAR, SIDE = desktop.BAR_HEIGHT, desktop.SIDE_WIDTH
local BAR_Y = 300 + BAR // 2
local RESTART_X, BACK_X, PAUSE_X, FORWARD_X, TIMELINE_X = 48, 76, desktop.PAUSE_X, 132, 156
local CUT_SHORT_X = 342
local CHROME = "#21262f"
local NOTICE = "40x20+230+15"

local BASE = [[
window.size, window.background = V(500, 300), "black"
function App:button_down(button) print("down", button, mouse.location:round(3)) end
function App:button_up(button) print("up", button) end
]]

-- The picture spells out the tick in the red and green of its corner.
local COUNTER = [[
function App:init() print("init") end
function App:draw()
  draw.rect(V(10, 10), V(20, 20), ("#%02x%02x00"):format(clock.tick // 256, clock.tick % 256))
end]]

local function open(methods, ...)
  cli.write("a.lua", cli.scene(BASE .. methods))
  return desktop.open({ "a.lua", ... })
end

-- It is -1 until there is a picture.
local function shown_tick(window)
  return tonumber(window:pixel(10, 10):match("^#(....)00$") or "-1", 16)
end

local function await_tick(window, tick)
  cli.eventually(function() return shown_tick(window) end, tick)
end

-- Lets the scene pass tick `least`, pauses it and returns the tick at which it came to rest.
local function pause_after(window, least)
  cli.eventually(function() return shown_tick(window) > least end, true)
  return window:pause(shown_tick)
end

-- Whether anything but black shows in a part of the window, given as "WxH+X+Y".
local function has_marks(window, part)
  window:capture("window.ppm")
  return cli.ask("convert", "window.ppm", "-crop", part, "-depth", 8, "rgb:-"):find("[^\0]") ~= nil
end

local function await_marks(window, part, expected)
  cli.eventually(function() return has_marks(window, part) end, expected)
end

-- On a slow machine a notice can come and go between two looks, so it is brought about again.
local function await_notice(window, bring_about)
  local due = 0
  cli.eventually(function()
    if os.time() >= due then
      bring_about()
      due = os.time() + 5
    end
    return has_marks(window, NOTICE)
  end, true)
end

cli.test("panels add to the window, and F2 takes them away", function()
  local window <close> = open [[
    function App:draw()
      draw.rect(V(499, 299), V(2, 2), "red")
      if keyboard.down("p") then plot("height", 1) end
    end]]
  window:await_size(500, 300 + BAR)
  window:key_down("p")
  window:await_size(500 + SIDE, 300 + BAR)
  window:key_up("p")
  window:await_pixel(499, 299, "#ff0000")
  window:key("F2")
  window:await_size(500, 300)
  window:await_pixel(499, 299, "#ff0000")
  window:key("F2")
  window:await_size(500 + SIDE, 300 + BAR)
end)

cli.test("keys pause, step, skip a second and restart", function()
  local window <close> = open(COUNTER)
  window:await("^init$")
  local tick = pause_after(window, 70)
  for _, move in ipairs({ { "F6", -1 }, { "ctrl+Left", -60 }, { "F7", 1 }, { "ctrl+Right", 60 },
    { "F7", 1 } }) do
    window:key(move[1])
    tick = tick + move[2]
    await_tick(window, tick)
  end
  window:key("ctrl+r")
  window:await("^init$")
  local _, output = window:quit()
  assert(not output:find("down") and not output:find("up"), output)
end)

cli.test("the bar's buttons and timeline work, and the scene sees none of it", function()
  local window <close> = open(COUNTER)
  window:await("^init$")
  local tick = pause_after(window, 20)
  window:click(BACK_X, BAR_Y)
  await_tick(window, tick - 1)
  window:click(FORWARD_X, BAR_Y)
  await_tick(window, tick)
  window:point(TIMELINE_X + 60, BAR_Y)
  window:press()
  cli.eventually(function() return shown_tick(window) < tick end, true)
  window:point(0, 100)
  await_tick(window, 0)
  window:release_at(499, 100)
  await_tick(window, tick)
  window:click(PAUSE_X, BAR_Y)
  cli.eventually(function() return shown_tick(window) > tick end, true)
  window:click(RESTART_X, BAR_Y)
  window:await("^init$")
  local _, output = window:quit()
  assert(not output:find("mouse"), output)
end)

cli.test("a drag that began in the scene ends there, even over the bar", function()
  local window <close> = open ""
  window:point(100, 100)
  window:press()
  window:await("^down\tmouse_left")
  window:release_at(PAUSE_X, BAR_Y)
  window:await("^up\tmouse_left")
  window:key("x")
  cli.equal(window:await("^down\tx\t(.*)"), ("V(%d, %d)"):format(PAUSE_X, BAR_Y))
end)

cli.test("the speed has ends, and Ctrl+Up and Ctrl+Down reach both", function()
  local window <close> = open ""
  local slower, faster = { 394, BAR_Y }, { 456, BAR_Y }
  for _, case in ipairs({ { "ctrl+Up", faster, slower }, { "ctrl+Down", slower, faster } }) do
    for _ = 1, 7 do window:key(case[1]) end
    window:await_pixel(case[2][1], case[2][2], "#565f6e")
    window:await_pixel(case[3][1], case[3][2], "#e8ebf2")
  end
end)

cli.test("a trusted scene steps forward only, and says why", function()
  local window <close> = open(COUNTER, "--trust")
  local tick = pause_after(window, 5)
  window:await_pixel(BACK_X + 3, BAR_Y, "#565f6e")
  window:click(BACK_X, BAR_Y)
  window:click(TIMELINE_X + 20, BAR_Y)
  await_notice(window, function() window:key("F6") end)
  window:key("F7")
  await_tick(window, tick + 1)
end)

cli.test("zoom and pan move the picture, and the mouse stays true", function()
  local window <close> = open [[function App:draw() draw.rect(V(100, 100), V(20, 20), "red") end]]
  local function location_at(x, y)
    window:click(x, y)
    return window:await("^down\tmouse_left\t(.*)")
  end
  window:point(100, 100)
  window:key_down("ctrl")
  for _ = 1, 4 do window:click(100, 100, 4) end
  window:key_up("ctrl")
  window:await_pixel(118, 118, "#ff0000")
  cli.equal(location_at(140, 60), "V(120, 80)")
  window:key_down("ctrl")
  window:press()
  window:release_at(340, 160)
  window:key_up("ctrl")
  window:await_pixel(318, 218, "#ff0000")
  cli.equal(location_at(300, 200), "V(100, 100)")
  window:key("ctrl+0", "ctrl+minus", "ctrl+minus")
  window:await_pixel(175, 125, "#ff0000")
  cli.equal(location_at(175, 125), "V(100, 100)")
  window:key("ctrl+plus", "ctrl+equal", "x")
  cli.equal(window:await("^down\tx\t(.*)"), "V(175, 125)")
  assert(not select(2, window:quit()):find("wheel"))
end)

cli.test("sliders and switches set params, and go back to the default", function()
  local window <close> = open [[
    function App:update()
      local now = ("%g %s"):format(param("size", 3, { min = 0, max = 10, step = 1 }),
        param("lit", false))
      if now ~= self.last then print("params " .. now) end
      self.last = now
    end]]
  window:await("^params 3 false$")
  window:await_size(500 + SIDE, 300 + BAR)
  window:click(500 + SIDE // 2, 40)
  window:await("^params 5 false$")
  window:press()
  window:release_at(5, 5)
  window:await("^params 0 false$")
  window:click(500 + SIDE - 30, 68)
  window:await("^params 0 true$")
  window:click(500 + SIDE - 40, 20)
  window:await("^params 3 true$")
end)

cli.test("a long side panel scrolls to its last slider", function()
  local window <close> = open [[
    function App:update()
      for i = 1, 30 do
        if param("p" .. i, 0, { min = 0, max = 2, step = 1 }) == 1 then print("moved", i) end
      end
    end]]
  window:await_size(500 + SIDE, 300 + BAR)
  for _ = 1, 25 do window:click(505, 100, 5) end
  window:click(500 + SIDE // 2, 276)
  cli.equal(window:await("^moved\t(.*)"), "30")
end)

local BALL = [[
function App:init()
  self.world = World()
  Body(self.world, { location = V(100, 150), velocity = V(5, 0), radius = 10, color = "red" })
end
function App:update() end]]

cli.test("help, arrows, timing and a body's fields come and go", function()
  local window <close> = open(BALL)
  window:await_pixel(100, 150, "#ff0000")
  window:key("F5")
  for key, part in pairs({ F1 = "9x9+245+145", F3 = "9x9+120+145", F4 = "9x9+400+50" }) do
    window:key(key)
    await_marks(window, part, true)
    window:key(key)
    await_marks(window, part, false)
  end
  window:point(100, 150)
  await_marks(window, "9x9+180+200", true)
  window:point(50, 50)
  await_marks(window, "9x9+180+200", false)
end)

cli.test("a save is announced for a moment", function()
  local window <close> = open ""
  window:await_pixel(2, BAR_Y, CHROME)
  await_notice(window, function() cli.write("a.lua", cli.read("a.lua") .. "\n") end)
  await_marks(window, NOTICE, false)
end)

cli.test("a long replay shows its progress, and the button cuts it short", function()
  local slow = [[
    clock.rate = 1000
    function App:init() self.work = %d end
    function App:update()
      for _ = 1, self.work do end
      if clock.tick == 2000 then print("long") end
    end
    function App:draw() draw.circle(V(50, 50), 9, self.work > 0 and "lime" or "red") end]]
  local window <close> = open(slow:format(0))
  window:await("^long$")
  cli.write("a.lua", cli.scene(BASE .. slow:format(20000000)))
  window:await_pixel(TIMELINE_X + 12, BAR_Y + 8, "#3e4654")
  cli.equal(window:pixel(50, 50), "#ff0000")
  window:click(CUT_SHORT_X, BAR_Y)
  await_marks(window, NOTICE, true)
  window:await_pixel(50, 50, "#00ff00")
end)

cli.test("panels, arrows and zoom stay out of a screenshot", function()
  local window <close> = open(BALL, "--screenshot", "live.png")
  window:key("F3", "F4", "F1", "ctrl+plus")
  await_marks(window, "9x9+245+145", true)
  cli.equal(window:quit(), 0)
  cli.succeeds({ "a.lua", "--headless", "--ticks", 1, "--screenshot", "plain.png" })
  cli.equal(cli.read("live.png") == cli.read("plain.png"), true)
end)

cli.test("a window too small for its panels survives them", function()
  local window <close> = open(BALL .. ' function App:update() plot("a", param("b", 1)) end')
  window:await_size(500 + SIDE, 300 + BAR)
  window:key("F1", "F3", "F4")
  for _, size in ipairs({ { 1, 1 }, { 40, 400 }, { 400, 20 }, { 500 + SIDE, 300 + BAR } }) do
    window:resize(size[1], size[2])
    window:await_size(size[1], size[2])
    window:capture("window.ppm")
  end
  window:key("F1", "F3")
  window:await_pixel(100, 150, "#ff0000")
  cli.equal(window:quit(), 0)
end)

cli.finish()
