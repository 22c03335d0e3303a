-- Saving the file while it runs.
local cli = require "cli"
local desktop = require "desktop"

-- Each press of a key counts, and prints the count with the word.
local function counter(word, more)
  return cli.scene(([[
window.size = V(400, 300)
function App:init() self.count = 0 end
function App:button_down() self.count = self.count + 1 print(%q, self.count) end
function App:draw() draw.circle(V(30, 30), 20, %q) end
%s]]):format(word, word, more or ""))
end

local COLORS = { red = "#ff0000", lime = "#00ff00", blue = "#0000ff" }
local BACKGROUND = "#14171f"

local function check_running(window, word, count)
  window:await_pixel(30, 30, COLORS[word])
  window:key("a")
  cli.equal(window:await("^%l+\t%d+$"), word .. "\t" .. count)
end

local function shows_panel(window)
  return function() return window:pixel(200, 283) ~= BACKGROUND end
end

cli.test("a save in place or by rename swaps methods and keeps the state", function()
  cli.write("場面.lua", counter("red"))
  local window <close> = desktop.open({ "場面.lua" })
  check_running(window, "red", 1)
  cli.write("場面.lua", counter("lime"))
  check_running(window, "lime", 2)
  cli.write_by_rename("場面.lua", counter("blue"))
  check_running(window, "blue", 3)
  cli.write_by_rename("場面.lua", counter("red"))
  check_running(window, "red", 4)
  cli.equal(window:quit(), 0)
end)

cli.test("a deleted method gives way to the parent's", function()
  cli.write("a.lua", counter("red"))
  local window <close> = desktop.open({ "a.lua" })
  check_running(window, "red", 1)
  cli.write("a.lua", (counter("red"):gsub("function App:draw[^\n]*", "")))
  window:await_pixel(30, 30, BACKGROUND)
end)

cli.test("an edited variable takes its new value, and the others keep theirs", function()
  local text = cli.scene [[
    local STEP, COLOR, presses = %d, %q, 0
    total, App.calls = %d, 0
    function App:button_down(button)
      presses, total, App.calls = presses + STEP, total + 1, App.calls + 1
      print("values", presses, total, App.calls)
      if button == "r" then self:restart() end
    end
    function App:draw() draw.circle(V(30, 30), 20, COLOR) end
    function App:init() print("init") end]]
  for _, option in ipairs({ "--seed=1", "--trust" }) do
    cli.write("a.lua", text:format(1, "red", 0))
    local window <close> = desktop.open({ "a.lua", option })
    local function press(key)
      window:key(key)
      return window:await("^values\t(.*)")
    end
    cli.equal(press("a"), "1\t1\t1")
    cli.write("a.lua", text:format(10, "lime", 0))
    window:await_pixel(30, 30, COLORS.lime)
    cli.equal(press("a"), "11\t2\t2")
    cli.write("a.lua", text:format(10, "blue", 500))
    window:await_pixel(30, 30, COLORS.blue)
    cli.equal(press("r"), "21\t501\t3")
    window:await("^init$")
    cli.equal(press("a"), "10\t501\t1")
  end
end)

cli.test("a saved module reaches living bodies", function()
  local ball = 'local Ball = class("Ball", Body) %s return Ball'
  cli.write("ball.lua", ball:format(""))
  cli.write("a.lua", cli.scene [[
    local Ball = require "ball"
    function App:init()
      self.world = World()
      Ball(self.world, { location = V(30, 30), radius = 20, color = "red" })
    end]])
  local window <close> = desktop.open({ "a.lua" })
  window:await_pixel(30, 30, COLORS.red)
  cli.write("ball.lua", ball:format("function Ball:update() self.color = 'blue' end"))
  window:await_pixel(30, 30, COLORS.blue)
end)

cli.test("a broken edit is shown, and the old code runs on", function()
  cli.write("a.lua", counter("red"))
  local window <close> = desktop.open({ "a.lua" })
  check_running(window, "red", 1)
  local edits = {
    "local = 1",
    "error('loading')",
    "function App:init() error('set-up') end",
    "function App:update() self.count = 9 + nil end",
    "function App:update() self.count = 99 error('first tick') end",
    "function App:draw() draw.push() draw.translate(V(200, 0)) error('pushed') draw.pop() end",
    "function App:update() error('\\255\\192 is not UTF-8') end",
    "function App:update() error({}) end",
    "function App:update() error() end",
    "error(setmetatable({}, { __tostring = function() return {} end }))",
  }
  for i, edit in ipairs(edits) do
    cli.write("a.lua", counter("blue", edit))
    window:await("^a%.lua:5: ")
    cli.equal(window:await("^ +(.*)"), edit)
    cli.eventually(shows_panel(window), true)
    check_running(window, "red", 1 + i)
  end
  cli.write("a.lua", counter("lime"))
  check_running(window, "lime", 2 + #edits)
  cli.eventually(shows_panel(window), false)
end)

cli.test("a failed or endless tick is undone, and a save resumes", function()
  for _, fault in ipairs({ "error('late')", "while true do end" }) do
    local update = "function App:update() if self.count == 2 then print('fault') %s end end"
    cli.write("a.lua", counter("red", update:format(fault)))
    local window <close> = desktop.open({ "a.lua" })
    check_running(window, "red", 1)
    window:key("a")
    window:await("^fault$")
    cli.eventually(shows_panel(window), true)
    cli.write("a.lua", counter("lime", "function App:button_down() print('count', self.count) end"))
    window:await_pixel(30, 30, COLORS.lime)
    window:key("b")
    cli.equal(window:await("^count\t(%d+)$"), "1")
    cli.equal(window:quit(), 0)
  end
end)

cli.test("a scene that is broken from the start opens, and starts when mended", function()
  local failing = counter("red", "function App:init() error('no') end")
  for _, text in ipairs({ "", "local = 1", failing }) do
    cli.write("a.lua", text)
    local window <close> = desktop.open({ "a.lua" })
    window:await("^a%.lua:")
    cli.write("a.lua", counter("lime"))
    check_running(window, "lime", 1)
  end
end)

cli.test("saves through a link, in quick succession, in two steps and after a gap", function()
  cli.write("real/a.lua", counter("red"))
  cli.ask("ln", "-s", "real/a.lua", "link.lua")
  local window <close> = desktop.open({ "link.lua" })
  check_running(window, "red", 1)
  cli.write("link.lua", counter("lime"))
  check_running(window, "lime", 2)
  cli.write_by_rename("real/a.lua", counter("red"))
  check_running(window, "red", 3)
  -- These two have the same size.
  cli.write("link.lua", counter("lime"))
  cli.write("link.lua", counter("blue"))
  check_running(window, "blue", 4)
  cli.write("link.lua", "")
  check_running(window, "blue", 5)
  cli.write("link.lua", counter("lime"))
  check_running(window, "lime", 6)
  assert(os.remove(cli.path("real/a.lua")))
  check_running(window, "lime", 7)
  cli.write("real/a.lua", counter("red"))
  check_running(window, "red", 8)
end)

cli.test("old objects follow their classes through several saves, with no new set-up", function()
  local text = cli.scene [[
    local A, B = class("A"), class("B")
    function A:name() return "a" end
    function B:name() return "b" end
    local C = class("C", %s) %s
    function App:init() self.things = { C() } end
    function App:button_down()
      local names = ""
      for _, thing in ipairs(self.things) do
        names = names .. thing:name() .. (thing:is_a(C) and thing:is_a(A) and "+" or "-")
      end
      print("names", names)
      table.insert(self.things, C())
    end
    function App:draw() draw.circle(V(30, 30), 20, %q) end]]
  cli.write("a.lua", text:format("A", "function C:name() return 'c' end", "red"))
  local window <close> = desktop.open({ "a.lua" })
  local function names(color)
    window:await_pixel(30, 30, COLORS[color])
    window:key("a")
    return window:await("^names\t(.*)")
  end
  cli.equal(names("red"), "c+")
  cli.write("a.lua", text:format("A", "", "lime"))
  cli.equal(names("lime"), "a+a+")
  cli.write("a.lua", text:format("B", "", "blue"))
  cli.equal(names("blue"), "b-b-b-")
end)

cli.test("comments restart nothing, and an old closure's error has its new line", function()
  -- A replay would count the earlier press as the new code does.
  local text = cli.scene [[%s
    function App:init()
      self.count, self.fail = 0, function() error("old closure") end
    end
    function App:button_down(button)
      if button == "f" then self.fail() end
      self.count = self.count + %d
      print("count", self.count)
    end
    function App:draw() draw.circle(V(30, 30), 20, %q) end]]
  cli.write("a.lua", text:format("", 1, "red"))
  local window <close> = desktop.open({ "a.lua" })
  window:key("a")
  window:await("^count\t1$")
  cli.write("a.lua", text:format("\n-- a comment\n\n", 10, "lime"))
  window:await_pixel(30, 30, COLORS.lime)
  window:key("a")
  cli.equal(window:await("^count\t(%d+)$"), "11")
  window:key("f")
  cli.equal(window:await("^a%.lua:(%d+): old closure$"), "6")
  cli.contains(window:await("^ +(.*)"), "self.count, self.fail =")
end)

cli.finish()
