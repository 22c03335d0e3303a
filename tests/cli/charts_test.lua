-- The charts in a real window. A chart is known by its colour, and its bars are counted.
local cli = require "cli"
local desktop = require "desktop"

local FIRST, SECOND = "\x5a\xb3\xf7", "\xff\xa6\x4d"

-- The most separate stretches of a colour in one row of the side panel's pixels.
local function stretches_of(window, color)
  local width, most = desktop.SIDE_WIDTH, 0
  window:capture("window.ppm")
  local bytes = cli.ask("convert", "window.ppm", "-gravity", "NorthEast", "-crop",
    width .. "x350+0+0", "-depth", "8", "rgb:-")
  for start = 1, #bytes, 3 * width do
    local row = bytes:sub(start, start + 3 * width - 1):gsub(color, "\1")
    most = math.max(most, select(2, row:gsub(("\1"):rep(12) .. "+", "")))
  end
  return most
end

-- With a key, presses that until the bars are there.
local function await_bars(window, count, key)
  cli.eventually(function()
    if key then window:key(key) end
    return stretches_of(window, SECOND)
  end, count)
end

-- A level line, and a histogram to which each key adds a bar.
local BARS = [[
window.size = V(400, 400)
function App:init()
  self.values = {}
  for i = 1, 1 do self.values[i] = i - 1 end
  self:update()
end
function App:button_down() self.values[#self.values + 1] = #self.values end
function App:update()
  plot("level", 0)
  plot.histogram("bars", self.values)
end]]

cli.test("charts follow the run, the timeline, a restart and an edit to the set-up", function()
  local scene = cli.scene(BARS)
  cli.write("a.lua", scene)
  local window <close> = desktop.open({ "a.lua" })
  cli.eventually(function() return stretches_of(window, FIRST) end, 1)
  await_bars(window, 1)
  window:key("a")
  await_bars(window, 2)
  await_bars(window, 1, "ctrl+Left")
  await_bars(window, 2, "ctrl+Right")
  await_bars(window, 1, "ctrl+Left")
  window:key("F5")
  window:key("a", "a")
  await_bars(window, 3)
  cli.write("a.lua", (scene:gsub("i = 1, 1", "i = 1, 3")))
  await_bars(window, 5)
  window:key("ctrl+r")
  await_bars(window, 3)
  cli.equal(window:quit(), 0)
end)

cli.test("a series has the colour that it asks for", function()
  cli.write("a.lua", cli.scene('function App:update() plot("level", 0, { color = "#ffa64d" }) end'))
  local window <close> = desktop.open({ "a.lua" })
  await_bars(window, 1)
  cli.equal(stretches_of(window, FIRST), 0)
  cli.equal(window:quit(), 0)
end)

cli.finish()
