-- Pausing, stepping, seeking and going on from the past, in a real window. The scenes tell their
-- state in the window's title, which follows a seek as the picture does.
local cli = require "cli"
local desktop = require "desktop"

local function save(methods)
  cli.write_by_rename("a.lua", cli.scene('window.size, window.background = V(400, 300), "black" '
    .. methods))
end

local function open(methods, ...)
  save(methods)
  return desktop.open({ "a.lua", ... })
end

local function tick_of(window)
  return tonumber(window:title():match("^%d+"))
end

local function await_tick(window, tick)
  cli.eventually(function() return tick_of(window) end, tick)
end

local function run_past(window, tick)
  cli.eventually(function() return (tick_of(window) or 0) > tick end, true)
end

local function repeat_key(window, key, count)
  for _ = 1, count do window:key(key) end
end

-- Whenever the pause came, the run is then at `tick`, which it must have passed.
local function go_to(window, tick)
  cli.eventually(function()
    window:key("ctrl+Left")
    return tick_of(window)
  end, 0)
  repeat_key(window, "F7", tick)
  await_tick(window, tick)
end

-- Moves things in `draw`, and uses the random stream there.
local WALKER = [[
function App:init() self.sum, self.drawn = 0, 0 window.title = "0" end
function App:update() self.sum = self.sum + math.random(1000) end
function App:draw()
  self.drawn, self.sum = self.drawn + 1, self.sum + math.random(1000)
  draw.rect(V(10 * self.drawn, 50), V(8, 8), "red")
  window.title = ("%d %d %d"):format(clock.tick, self.drawn, self.sum)
  print(window.title)
end]]

local function walk(ticks)
  local lines = {}
  for line in cli.succeeds({ "a.lua", "--headless", "--ticks", ticks }):gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

cli.test("steps both ways show each tick's state and picture, and print nothing again", function()
  local window <close> = open(WALKER)
  local lines = walk(20)
  run_past(window, 20)
  go_to(window, 12)
  for _, step in ipairs({ { "F6", 11 }, { "F6", 10 }, { "F7", 11 }, { "F7", 12 }, { "F7", 13 } }) do
    window:key(step[1])
    window:await_title(lines[step[2]])
    window:await_pixel(10 * step[2], 50, "#ff0000")
    cli.equal(window:pixel(10 * step[2] - 10, 50), "#000000")
  end
  local _, output = window:quit()
  cli.equal(select(2, output:gsub("\n12 12 ", "")), 1)
end)

cli.test("a run that goes on from the past is the same run, also from tick 0", function()
  local window <close> = open(WALKER)
  local lines = walk(30)
  for _, tick in ipairs({ 7, 0 }) do
    window:await("^" .. lines[30] .. "$")
    go_to(window, tick)
    window:key("F5")
    window:await("^" .. lines[tick + 1] .. "$")
  end
  window:await("^" .. lines[30] .. "$")
end)

cli.test("a step past the end runs one new tick", function()
  local window <close> = open(WALKER, "--trust")
  run_past(window, 0)
  local before = window:pause(tick_of)
  window:key("F6", "F8", "a", "F7")
  await_tick(window, before + 1)
  local _, output = window:quit()
  cli.equal(output, table.concat(walk(before + 1), "\n") .. "\n")
end)

cli.test("trails are drawn again after a seek", function()
  local window <close> = open("window.fade = 0.5 " .. WALKER)
  run_past(window, 20)
  go_to(window, 16)
  window:key("F6")
  await_tick(window, 15)
  window:await_pixel(150, 50, "#ff0000")
  cli.equal(window:pixel(160, 50), "#000000")
  for age = 1, 6 do
    local red = tonumber(window:pixel(150 - 10 * age, 50):sub(2, 3), 16)
    assert(math.abs(red - 255 / 2 ^ age) <= 1, red)
  end
end)

cli.test("a picture that never fades is whole after a seek and after a set-up edit", function()
  local methods = [[
    window.fade = 0
    function App:init() self.color = "%s" window.title = "0" end
    function App:draw()
      if clock.tick > 0 then draw.rect(V(10 * clock.tick, 50), V(8, 8), self.color) end
      window.title = tostring(clock.tick)
    end]]
  local window <close> = open(methods:format("red"))
  run_past(window, 20)
  save(methods:format("lime"))
  window:await_pixel(10, 50, "#00ff00")
  go_to(window, 9)
  window:key("F6")
  await_tick(window, 8)
  window:await_pixel(80, 50, "#00ff00")
  cli.equal(window:pixel(10, 50), "#00ff00")
  cli.equal(window:pixel(90, 50), "#000000")
end)

local COUNTER = [[
function App:init() self.count = %d window.title = "0" end
function App:update()
  self.count = self.count + %s
  window.title = clock.tick .. " " .. self.count
  print(window.title)
end]]

cli.test("the past keeps its own code, and going on from it takes the newest", function()
  local window <close> = open(COUNTER:format(0, 1))
  run_past(window, 10)
  save(COUNTER:format(0, 1000))
  window:await("^%d+ %d%d%d%d+$")
  go_to(window, 5)
  window:await_title("5 5")
  window:key("F5")
  cli.equal(window:await("^6 (%d%d+)$"), "1005")
end)

cli.test("an edit while paused runs the present tick again; a broken one loses nothing", function()
  local window <close> = open(COUNTER:format(0, 1))
  run_past(window, 10)
  go_to(window, 5)
  save(COUNTER:format(0, "nothing"))
  window:await("nothing")
  window:key("F7")
  window:await_title("6 6")
  for _, step in ipairs({ 100, 200 }) do
    save(COUNTER:format(0, step))
    window:await_title("6 " .. 5 + step)
  end
  window:key("F6")
  window:await_title("5 5")
  save(COUNTER:format(7, 200))
  window:await_title("5 1007")
  window:key("F7")
  window:await_title("6 1207")
end)

cli.test("a draw that cannot show tick 0 is no error", function()
  local window <close> = open [[
    function App:init() window.title = "0" end
    function App:update() self.place, window.title = V(50, 50), tostring(clock.tick) end
    function App:draw() draw.circle(self.place, 10, "red") end]]
  run_past(window, 3)
  go_to(window, 0)
  window:await_pixel(50, 50, "#000000")
  window:key("F5")
  window:await_pixel(50, 50, "#ff0000")
  local status, output = window:quit()
  cli.equal(status, 0)
  cli.equal(output, "")
end)

local KEYS = [[
function App:init() window.title = "0" end
function App:button_down(button) print("down " .. button) end
function App:button_up(button) print("up " .. button) end
function App:update() window.title = clock.tick .. " " .. tostring(keyboard.down("a")) end]]

local function await_held(window, held)
  cli.eventually(function() return window:title():match("%a+") end, tostring(held))
end

cli.test("keys pressed or released while time stands still do not stick", function()
  local window <close> = open(KEYS)
  window:key_down("a")
  window:await("^down a$")
  window:key("F5", "x")
  window:key_up("a")
  window:key_down("b")
  window:key("F5")
  cli.equal(window:await("^.+"), "up a")
  cli.equal(window:await("^.+"), "down b")
  window:key_up("b")
  cli.equal(window:await("^.+"), "up b")
end)

cli.test("a key that was down in the past is released when the run goes on from there", function()
  local window <close> = open(KEYS)
  window:key_down("a")
  await_held(window, true)
  local held_at = tick_of(window)
  run_past(window, held_at + 60)
  window:key_up("a")
  window:await("^up a$")
  local tick = window:pause(tick_of)
  local seconds = (tick - held_at) // 60
  repeat_key(window, "ctrl+Left", seconds)
  window:await_title(tick - 60 * seconds .. " true")
  window:key("F5")
  cli.equal(window:await("^.+"), "up a")
  await_held(window, false)
end)

cli.test("a restart takes the next seed, and speed changes no result", function()
  local window <close> = open(WALKER)
  local last = walk(200)[200]
  repeat_key(window, "ctrl+Up", 8)
  window:await("^" .. last .. "$")
  window:key("ctrl+r")
  local first = window:await("^1 1 .*") .. "\n"
  cli.equal(first, cli.succeeds({ "a.lua", "--headless", "--ticks", 1, "--seed", 2 }))
end)

cli.test("seeking and restarting get out of an endless loop", function()
  local window <close> = open [[
    function App:init() window.title = "0" print("set up") end
    function App:update()
      window.title = tostring(clock.tick)
      while clock.tick == 6 do end
    end]]
  window:await("^set up$")
  await_tick(window, 5)
  window:key("F6")
  await_tick(window, 4)
  window:key("F5")
  await_tick(window, 5)
  window:key("ctrl+r")
  window:await("^set up$")
end)

cli.test("a body's trail follows a seek", function()
  local window <close> = open([[
function App:init()
  self.world, window.title = World(), "0"
  Body(self.world, { location = V(5, 50), velocity = V(600, 0), color = "white", trail = 4 })
end
function App:draw() self.world:draw() window.title = tostring(clock.tick) end]])
  local function lit()
    local seen = ""
    for x = 60, 140, 20 do seen = seen .. (window:pixel(x, 50) == "#000000" and "." or "x") end
    return seen
  end
  run_past(window, 20)
  go_to(window, 12)
  cli.eventually(lit, "..xx.")
  repeat_key(window, "F6", 2)
  cli.eventually(lit, ".xx..")
end)

cli.finish()
