-- Pictures, GIFs and videos, decoded by ffmpeg and ImageMagick; and the window's ways to save them.
local cli = require "cli"
local desktop = require "desktop"
local shell = require "shell"

-- The background spells out the tick in its red and green.
local COUNTER = [[
window.size = V(41, 31)
function App:update()
  window.background = ("#%02x%02x00"):format(clock.tick // 256 % 256, clock.tick % 256)
  if clock.tick == 30 then print("under way") end
end]]

local function write_scene(methods)
  cli.write("a.lua", cli.scene(methods))
end

local function record(name, ticks, ...)
  cli.succeeds({ "a.lua", "--headless", "--ticks", ticks, "--record=" .. name, ... })
end

local function probe(name, entries)
  return cli.ask("ffprobe", "-v", "error", "-show_entries", entries, "-of", "csv=p=0",
    "file:" .. name)
end

local function lasts(name, seconds, slack)
  local duration = tonumber(probe(name, "format=duration"))
  assert(math.abs(duration - seconds) <= slack, ("%s lasts %g s"):format(name, duration))
end

-- Each frame as a string of RGB bytes. The decoder must have no complaint.
local function frames_of(name)
  local width, height = probe(name, "stream=width,height"):match("(%d+),(%d+)")
  local result = shell.run({ "ffmpeg", "-v", "error", "-i", "file:" .. name, "-fps_mode",
    "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24", "-", folder = cli.path("") })
  cli.equal(result.status .. result.err, "0")
  local frames, size = {}, width * height * 3
  for at = 1, #result.out, size do frames[#frames + 1] = result.out:sub(at, at + size - 1) end
  return frames
end

local function ticks_of(name)
  local ticks = {}
  for i, frame in ipairs(frames_of(name)) do ticks[i] = (">I2"):unpack(frame) end
  return ticks
end

local function delays_of(name)
  local delays = {}
  for delay in cli.ask("identify", "-format", "%T ", name):gmatch("%d+") do
    delays[#delays + 1] = tonumber(delay)
  end
  return delays
end

local function worst_difference(a, b)
  cli.equal(#a, #b)
  local worst = 0
  for i = 1, #a do worst = math.max(worst, math.abs(a:byte(i) - b:byte(i))) end
  return worst
end

local function last_frame_error(ticks)
  record("a.gif", ticks, "--screenshot", "a.png")
  return worst_difference(table.remove(frames_of("a.gif")), frames_of("a.png")[1])
end

cli.test("--scale draws anew at the larger size", function()
  write_scene [[window.size, window.background = V(40, 30), "black"
    function App:draw() draw.rect(V(10.25, 10), V(10, 10), "red") end]]
  record("a.gif", 1, "--screenshot", "a.png", "--scale", 4)
  for _, name in ipairs({ "a.png", "a.gif" }) do
    cli.equal(cli.picture_size(name), "160x120")
    cli.equal(cli.pixel(name, 20, 40) .. cli.pixel(name, 21, 40), "#000000#ff0000")
  end
  write_scene "window.size = V(4000, 4000)"
  cli.fails({ "a.lua", "--headless", "--ticks", 1, "--record", "b.gif", "--scale", 2 }, 1,
    "--scale")
end)

cli.test("wrong options are refused", function()
  cli.fails({ "gas", "--record", "a.avi" }, 2, ".gif, .mp4 or .webm")
  cli.fails({ "gas", "--record", "a.gi" }, 2, ".gif, .mp4 or .webm")
  cli.fails({ "gas", "--record-from", 3 }, 2, "needs --record")
  cli.fails({ "gas", "--record", "a.gif", "--record-from", 3, "--ticks", 2 }, 2, "--ticks")
  cli.fails({ "gas", "--scale", 0 }, 2, "--scale")
end)

cli.test("a GIF loops, and shows each tick at its time for any rate", function()
  for _, rate in ipairs({ 0.5, 7, 30, 50, 60, 144, 1000 }) do
    write_scene(("clock.rate = %g %s"):format(rate, COUNTER))
    record("a.gif", math.floor(2 * rate + 0.5) * 2)
    local ticks, time = ticks_of("a.gif"), 0
    for i, delay in ipairs(delays_of("a.gif")) do
      assert(delay >= 2, delay)
      assert(math.abs((ticks[i] - 1) / rate - time / 100) <= 0.02, rate .. " at " .. time)
      time = time + delay
    end
    cli.equal(time, 400)
    cli.equal(ticks[1], 1)
    cli.equal(ticks[#ticks], math.floor(4 * rate))
  end
  cli.contains(cli.read("a.gif"), "NETSCAPE2.0\3\1\0\0")
end)

cli.test("a still picture is one frame, or as few as can hold its time", function()
  write_scene "window.size = V(20, 20)"
  record("a.gif", 120)
  cli.equal(table.concat(delays_of("a.gif"), " "), "200")
  write_scene "window.size, clock.rate = V(20, 20), 0.001"
  record("a.gif", 1)
  cli.equal(table.concat(delays_of("a.gif"), " "), "60000 40000")
end)

cli.test("--record-from counts through restarts", function()
  write_scene("clock.rate = 25 " .. COUNTER
    .. " function App:draw() if clock.tick == 4 then self:restart() end end")
  record("a.gif", 11, "--record-from", 6)
  cli.equal(table.concat(ticks_of("a.gif"), " "), "2 3 4 1 2 3")
end)

cli.test("a change of rate keeps true speed, and one of size is fitted in", function()
  write_scene [[window.size, window.background, clock.rate = V(40, 20), "blue", 10
    function App:update()
      if clock.tick == 11 then clock.rate, window.size = 100, V(100, 100) end
    end
    function App:draw() draw.screen() draw.rect(window.size / 2, window.size, "red") end]]
  for _, name in ipairs({ "a.gif", "a.mp4", "a.webm" }) do
    record(name, 110)
    lasts(name, 2, 0.04)
    cli.equal(probe(name, "stream=width,height"), "40,20")
  end
  local blue, red = "\0\0\255", "\255\0\0"
  cli.equal(table.remove(frames_of("a.gif")), (blue:rep(10) .. red:rep(20) .. blue:rep(10)):rep(20))
end)

local TRAILS = [[window.size, window.fade = V(90, 60), 0.1
  function App:draw()
    if clock.tick > 90 then return end
    local color = clock.tick < 60 and "white" or "#ff00c8"
    draw.circle(V(45, 30) + V.from_angle(clock.tick / 9, 20), 6, color)
  end]]

cli.test("trails and late colours are as on screen, and leave no ghosts", function()
  write_scene(TRAILS)
  assert(last_frame_error(66) <= 4)
  cli.contains(table.remove(frames_of("a.gif")), "\xff\x00\xc8")
  record("late.gif", 70, "--record-from", 66)
  assert(worst_difference(frames_of("late.gif")[1], frames_of("a.png")[1]) <= 4)
  cli.equal(last_frame_error(240), 0)
end)

cli.test("thousands of colours come near, on an exact background", function()
  write_scene [[window.size, window.background = V(80, 64), "#123456"
    function App:draw()
      for i = 0, 4095 do
        draw.rect(V(i % 64 + 0.5, i // 64 + 0.5), V.one, rgb(i % 64 / 63, i / 4095, clock.time))
      end
    end]]
  assert(last_frame_error(5) <= 32)
  cli.equal(cli.pixel("a.gif[0]", 75, 5), "#123456")
end)

cli.test("a gradient of many colours is right on average over each small square", function()
  write_scene [[window.size = V(320, 192)
    function App:draw()
      for i = 0, 160 * 96 - 1 do
        local x, y = i % 160, i // 160
        draw.rect(V(2 * x + 1, 2 * y + 1), V(2, 2), hsl(x / 160, 0.8, 0.1 + y / 120))
      end
    end]]
  record("a.gif", 1, "--screenshot", "a.png")
  for _, name in ipairs({ "a.gif", "a.png" }) do
    cli.ask("convert", name, "-scale", "25%", name .. ".ppm")
  end
  local film, picture, sum = frames_of("a.gif.ppm")[1], frames_of("a.png.ppm")[1], 0
  for i = 1, #film do sum = sum + math.abs(film:byte(i) - picture:byte(i)) end
  assert(sum / #film <= 3, sum / #film) -- 4.7 without dithering
end)

cli.test("a picture in which no pair of pixels recurs is still a valid GIF", function()
  write_scene [[window.size = V(211, 200)
    function App:draw()
      for y = 0, 199 do
        for x = 0, 210 do
          local k = x * (y + 1) % 211
          draw.rect(V(x + 0.5, y + 0.5), V.one, rgb(k % 6 / 5, k // 6 % 6 / 5, k // 36 / 5))
        end
      end
    end]]
  assert(last_frame_error(1) <= 102)
  assert(tonumber(cli.ask("identify", "-format", "%k", "a.gif")) <= 60)
end)

cli.test("a frame holds only the rectangle that changed", function()
  write_scene "function App:draw() draw.rect(V(100 + 6 * clock.tick, 50), V(10, 10), 'red') end"
  record("a.gif", 3)
  cli.equal(cli.ask("identify", "-format", "%wx%h%O ", "a.gif"),
    "800x600+0+0 16x10+101+45 16x10+107+45 ")
end)

cli.test("videos have true speed and colour, odd sizes and any name", function()
  for rate, name in pairs({ [60] = "-a:b.mp4", [7] = "http:%d.WEBM", [240] = "it's $(x).mp4" }) do
    write_scene('window.size, window.background, clock.rate = V(41, 31), "#c83214", ' .. rate)
    record(name, rate)
    lasts(name, 1, 0.002)
    cli.equal(probe(name, "stream=width,height"), name:find("mp4") and "42,32" or "41,31")
    assert(worst_difference(frames_of(name)[1]:sub(1, 3), "\xc8\x32\x14") <= 4)
  end
end)

cli.test("an ffmpeg that is missing or fails is reported, and the old file stays", function()
  write_scene "print('ran')"
  cli.write("a.mp4", "old")
  cli.write("bin/other", "")
  local command = cli.command({ "a.lua", "--headless", "--ticks", 9, "--record", "a.mp4",
    script = 'PATH=$PWD/bin exec "$@"' })
  local result = shell.run(command)
  cli.equal(result.status .. result.out, "1")
  cli.contains(result.err, "ffmpeg", "not on the PATH")
  cli.write("bin/ffmpeg", "#!/bin/sh\necho 'Unknown encoder' >&2\nexit 1\n")
  cli.ask("chmod", "+x", "bin/ffmpeg")
  result = shell.run(command)
  cli.equal(result.status, 1)
  cli.contains(result.err, "cannot write a.mp4", "Unknown encoder")
  cli.equal(cli.read("a.mp4") .. cli.ask("ls", "-A"), "olda.lua\na.mp4\nbin")
end)

for _, name in ipairs({ "a.gif", "a.mp4", "a.webm" }) do
  cli.test("Ctrl+C leaves a valid " .. name, function()
    write_scene(COUNTER)
    local process <close> = shell.start(cli.command({ "a.lua", "--headless", "--record", name }))
    process:await("^under way$")
    process:signal("INT")
    cli.equal(process:finish(), 130)
    assert(#frames_of(name) >= 25)
  end)

  cli.test("an error or a full disk is reported, and leaves the old " .. name, function()
    write_scene(COUNTER .. " function App:draw() assert(clock.tick < 20) end")
    cli.write(name, "old")
    cli.fails({ "a.lua", "--headless", "--record", name }, 1, "assertion failed")
    cli.equal(cli.read(name) .. cli.ask("ls", "-A"):gsub("a%.%w+", ""), "old\n")
    cli.ask("ln", "-sf", "/dev/full", name)
    cli.fails({ "a.lua", "--headless", "--ticks", 9, "--record", name }, 1, "No space left")
  end)
end

cli.test("progress shows on a terminal", function()
  write_scene ""
  local line = ("exec '%s' a.lua --headless --ticks 1000000000000"):format(cli.program)
  local process <close> = shell.start({ "script", "-qfc", line, "log", folder = cli.path("") })
  cli.eventually(function()
    return (cli.read("log") or ""):find("\rtick %d+ of 1000000000000 %(0%%%)") ~= nil
  end, true)
  process:signal("TERM")
end)

-- Presses a key, and returns the name of the file that it saved.
local function save(window, key)
  window:key(key)
  local path = window:await("^moonpool: saved (.*)")
  cli.equal(cli.ask("realpath", path:match("[^/]*$")), path)
  return path:match("[^/]*$")
end

cli.test("F12 saves the trails, and never overwrites", function()
  write_scene [[window.size, window.background, window.fade = V(300, 200), "black", 0
    function App:draw()
      if clock.tick == 1 then draw.rect(V(50, 50), V(20, 20), "red") end
      if clock.tick == 5 then print("under way") end
    end]]
  cli.write("a-1.png", "old")
  local window <close> = desktop.open({ "a.lua", "--scale", 2 })
  window:await("^under way$")
  cli.equal(save(window, "F12"), "a-2.png")
  cli.equal(cli.read("a-1.png"), "old")
  cli.equal(cli.picture_size("a-2.png") .. cli.pixel("a-2.png", 100, 100), "600x400#ff0000")
  window:key("ctrl+e")
  window:await("plotted nothing")
  window:await_pixel(50, 50, "#ff0000")
  cli.equal(cli.ask("ls", "-A"), "a-1.png\na-2.png\na.lua\nwindow.ppm")
end)

cli.test("F11 and the buttons record new ticks, under a sign", function()
  write_scene(COUNTER .. [[ window.size, clock.rate = V(800, 100), 25
    function App:button_down(button) if button == "n" then print("tick", clock.tick) end end]])
  local window <close> = desktop.open({ "a.lua" })
  local function has_sign()
    window:capture("window.ppm")
    return cli.ask("convert", "window.ppm", "-crop", "120x40+680+55", "-depth", 8, "rgb:-")
      :find("\xff\x7a\x7a", 1, true) ~= nil
  end
  -- A tick prints before it is over, so only the next one shows that it has been recorded.
  local function run_a_tick()
    for _ = 1, 2 do
      window:key("n")
      window:await("^tick")
    end
  end
  run_a_tick()
  window:key("F11")
  cli.eventually(has_sign, true)
  run_a_tick()
  cli.equal(save(window, "F11"), "a-1.gif")
  cli.eventually(has_sign, false)
  local ticks = ticks_of("a-1.gif")
  for i, tick in ipairs(ticks) do cli.equal(tick, ticks[1] + i - 1) end
  lasts("a-1.gif", #ticks / 25, 0.001)
  window:key("shift+F11")
  run_a_tick()
  window:click(630, 118)
  cli.equal(window:await("saved .*/(.*)"), "a-1.mp4")
  assert(#frames_of("a-1.mp4") >= 2)
  window:click(594, 118)
  run_a_tick()
  cli.equal(window:quit(), 0)
  assert(#frames_of("a-2.gif") >= 2)
end)

cli.test("Ctrl+E saves every row of the run as it stands", function()
  local text = [[window.size, clock.rate = V(200, 100), 5000
    function App:init() self.factor = 1 end
    function App:update()
      plot("n", clock.tick * self.factor)
      plot.histogram("h", { 1 })
      if clock.tick == 6000 then print("under way") end
    end
    function App:button_down() print("factor", self.factor, clock.tick) end]]
  write_scene(text)
  local window <close> = desktop.open({ "a.lua" })
  local function check_table(factor)
    local tick
    repeat
      window:key("x")
      local found
      found, tick = window:await("^factor\t(%d)\t(%d+)")
    until tonumber(found) == factor
    local rows = 0
    for row, value in cli.read(save(window, "ctrl+e")):gmatch("\n(%d+),[^,]*,(%d+)") do
      rows = rows + 1
      cli.equal(row .. " " .. value, rows .. " " .. rows * factor)
    end
    assert(rows >= tonumber(tick) - 1, rows)
  end
  window:await("^under way$")
  check_table(1)
  window:key("ctrl+Left", "F5")
  check_table(1)
  write_scene((text:gsub("factor = 1", "factor = 2")))
  check_table(2)
end)

cli.test("--record in a window leaves out the ticks that a seek draws again", function()
  write_scene("clock.rate = 50 " .. COUNTER)
  local window <close> = desktop.open({ "a.lua", "--record", "a.gif" })
  window:await("^under way$")
  window:key("ctrl+Left")
  window:key("F7", "F7")
  cli.equal(window:quit(), 0)
  local ticks = ticks_of("a.gif")
  assert(#ticks >= 29)
  for i, tick in ipairs(ticks) do cli.equal(tick, i) end
end)

cli.finish()
