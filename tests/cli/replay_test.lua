-- Edits to the set-up, and getting over broken edits, hangs and killed processes, in a real window.
local cli = require "cli"
local desktop = require "desktop"
local shell = require "shell"

local function save(methods)
  cli.write_by_rename("a.lua", cli.scene("window.size = V(200, 150) " .. methods))
end

local function open(methods, ...)
  save(methods)
  return desktop.open({ "a.lua", ... })
end

-- Every scene here prints "tick N ..." once a tick. No N may be left out or come twice.
local function quit_after_unbroken_run(window)
  local status, output = window:quit()
  local count = 0
  for tick in output:gmatch("tick (%d+) ") do
    count = count + 1
    cli.equal(tonumber(tick), count)
  end
  cli.equal(status, 0)
  return output, count
end

-- In each, a set-up with `@` as 1 or 2 gives a total that grows by that much a tick.
local SET_UPS = {
  ["a value in an init"] = [[
    function App:init() self.step, self.total = @, 0 end
    function App:advance() self.total = self.total + self.step return self.total end]],
  ["a value in another class's init"] = [[
    local Part = class("Part")
    function Part:init() self.step = @ end
    function App:init() self.part, self.total = Part(), 0 end
    function App:advance() self.total = self.total + self.part.step return self.total end]],
  ["a new field"] = [[
    function App:init() self.total = 0 if @ == 2 then self.extra = 1 end end
    function App:advance() self.total = self.total + 1 + (self.extra or 0) return self.total end]],
  ["a count"] = [[
    function App:init()
      self.world, self.total = World(), 0
      for i = 1, @ do Body(self.world, { location = V(i * 20, 20) }) end
    end
    function App:advance() self.total = self.total + self.world.body_count return self.total end]],
  ["a body's velocity"] = [[
    function App:init() self.ball = Body(World(), { velocity = V(@, 0) }) end
    function App:advance() self.ball.world:step(1) return self.ball.location.x end]],
  ["a closure"] = [[
    function App:init()
      local total = 0
      self.advance = function() total = total + @ return total end
    end]],
  ["a wire"] = [[
    local wire = require "wire"
    function App:init()
      self.wire = wire.time >> function(time) return time * @ end
    end
    function App:advance()
      local total
      total, self.wire = self.wire:step(1)
      return total
    end]],
}

for kind, set_up in pairs(SET_UPS) do
  cli.test("an edit of " .. kind .. " shows at the same tick", function()
    local function version(step)
      return set_up:gsub("@", step) .. (" " .. [[
        function App:update() print(("tick %%d v%d %%d"):format(clock.tick, self:advance())) end
      ]]):format(step)
    end
    local window <close> = open(version(1))
    window:await("^tick 10 v1 10$")
    save(version(2))
    local tick, total = window:await("^tick (%d+) v2 (%d+)$")
    cli.equal(tonumber(total), 2 * tick)
    quit_after_unbroken_run(window)
  end)
end

-- The total is `start`, and `step` for each tick, and 1000000 for each key.
local function counter(start, step, more)
  return ([[
    function App:init() print("set up") self.total = %s end
    function App:button_down() self.total = self.total + 1000000 print("key") end
    function App:update()
      self.total = self.total + %s
      %s
      print(("tick %%d %%d"):format(clock.tick, self.total - clock.tick))
      plot("total", self.total)
    end]]):format(start, step, more or "")
end

cli.test("a replay has the recorded input, and prints and exports nothing", function()
  local window <close> = open(counter(0, 1), "--csv", "a.csv")
  window:key("a", "b")
  window:await("^tick %d+ 2000000$")
  save(counter(5, 1))
  window:await("^tick %d+ 2000005$")
  local output, ticks = quit_after_unbroken_run(window)
  cli.equal(select(2, output:gsub("key", "")), 2)
  cli.equal(select(2, output:gsub("set up", "")), 1)
  local row = 0
  for tick in cli.read("a.csv"):gmatch("\n(%d+),") do
    row = row + 1
    cli.equal(tonumber(tick), row)
  end
  assert(ticks - row <= 1, ticks .. " ticks, " .. row .. " rows") -- one may be under way
end)

cli.test("a behaviour edit keeps the past, until F8 replays it", function()
  local window <close> = open(counter(0, 1))
  window:await("^tick 10 ")
  save(counter(0, 2))
  local tick = window:await("^tick (%d+) 1$")
  assert(tonumber(tick) > 10)
  window:key("F8")
  window:await("^tick (%d+) %1$")
  quit_after_unbroken_run(window)
end)

cli.test("a version that fails to load, set up, replay or tick changes nothing", function()
  local window <close> = open(counter(0, 1))
  window:await("^tick 10 ")
  for _, case in ipairs({
    { "a.lua:1: .*near", counter("= 5", 1) },
    { "a.lua:1: in set%-up", counter("error('in set-up')", 1) },
    { "a.lua:5: in replay", counter(5, 1, "if clock.tick == 3 then error('in replay') end") },
    { "a.lua:5: in first", counter(0, 2, "error('in first')") },
  }) do
    save(case[2])
    window:await(case[1])
    cli.equal(window:await("^tick %d+ (%d+)$"), "0")
  end
  save(counter(7, 1))
  window:await("^tick %d+ 7$")
  quit_after_unbroken_run(window)
end)

cli.test("a replayed version that fails in its first tick gives way to the old one", function()
  local stop = "if clock.tick == 9 then error('%s') end"
  local window <close> = open(counter(0, 1, stop:format("halt")))
  window:await("a.lua:5: halt")
  save(counter(5, 1, stop:format("again")))
  window:await("a.lua:5: again")
  save(counter(0, 2))
  cli.equal(window:await("^tick 9 (%d+)$"), "1")
  quit_after_unbroken_run(window)
end)

local ENDLESS_REPLAY = "while clock.tick == 3 do end"

cli.test("the old version runs on beside a replay, and a newer save cancels that", function()
  local window <close> = open(counter(0, 1))
  local host = window.process:program_id()
  window:await("^tick 10 ")
  save(counter(5, 1, ENDLESS_REPLAY))
  cli.eventually(function() return #shell.children(host) end, 2)
  window:key("a")
  window:await("^tick %d+ 1000000$")
  save(counter(6, 1))
  window:await("^tick %d+ 1000006$")
  cli.eventually(function() return #shell.children(host) end, 1)
  quit_after_unbroken_run(window)
end)

cli.test("a replay that is slower than the run takes over all the same", function()
  local window <close> = open("clock.rate = 600 " .. counter(0, 1))
  window:await("^tick 10 ")
  save("clock.rate = 600 " .. counter(5, 1, "for _ = 1, 1e6 do end"))
  window:await("^tick %d+ 5$")
  quit_after_unbroken_run(window)
end)

cli.test("a replay that is cut short goes on from the tick it has reached", function()
  local window <close> = open(counter(0, 1))
  window:await("^tick 200 ")
  save(counter(5, 1, "window.title = 'new' for _ = 1, 3e7 do end"))
  cli.eventually(function()
    window:key("F9")
    return window:title()
  end, "new")
  assert(tonumber(window:await("^tick (%d+) 5$")) < 200)
end)

for name, loop in pairs({
  ["an endless loop"] = "while true do end",
  ["an endless loop under pcall"] = "while true do pcall(function() while true do end end) end",
  ["an endless call into C"] = "string.find(('a'):rep(60), ('a*'):rep(60) .. 'b')",
}) do
  cli.test(name .. " ends with the next good save, of either kind", function()
    local function hanging_at(tick, start)
      return counter(start, 1, ("window.title = clock.tick .. '' if clock.tick == %d then %s end")
        :format(tick, loop))
    end
    local window <close> = open(hanging_at(9, 0))
    window:await("^tick 8 ")
    save("syntax error")
    window:await("a.lua:1: ")
    save(hanging_at(20, 0))
    cli.equal(window:await("^tick 9 (%d+)$"), "0")
    window:await("^tick 19 ")
    save(hanging_at(-1, 5))
    cli.equal(window:await("^tick 20 (%d+)$"), "5")
    quit_after_unbroken_run(window)
  end)
end

cli.test("a killed scene process is replaced at the next save, with its state", function()
  local window <close> = open(counter(0, 1))
  window:key("a")
  window:await("^tick %d+ 1000000$")
  save(counter(0, 1, "if not self.marked then self.marked, self.total = true, self.total + 7 end"))
  window:await("^tick %d+ 1000007$")
  local host = window.process:program_id()
  cli.eventually(function() return #shell.children(host) end, 1)
  assert(shell.signal("KILL", shell.children(host)[1]))
  window:await("the scene's process ended %(Killed%)")
  save(counter(0, 2))
  cli.equal(window:await("^tick %d+ (%d+)$"), "1000008")
  cli.equal(window:quit(), 0)
end)

cli.test("a slider that the set-up read keeps its value through a replay", function()
  local window <close> = open(counter("param('start', 1)", 1), "--set", "start=40")
  window:await("^tick 10 40$")
  save(counter("param('start', 1) + 2", 1))
  window:await("^tick %d+ 42$")
  quit_after_unbroken_run(window)
end)

cli.test("a trusted scene is never set up or run twice", function()
  local note = "io.stderr:write('acted ', clock.tick, '\\n')"
  local window <close> = open(counter(0, 1, note), "--trust")
  window:await("^tick 10 ")
  save(counter(500000, 2, note))
  window:await("^tick %d+ 1$")
  window:key("F8")
  window:await("^tick %d+ 30$")
  window:key("ctrl+r")
  cli.equal(window:await("^tick 1 (%d+)$"), "500001")
  cli.equal(select(2, window.process.output:gsub("acted 5\n", "")), 1)
end)

cli.test("reloads leave no process or descriptor behind", function()
  local window <close> = open(counter(0, 1))
  local host = window.process:program_id()
  local function belongings()
    local descriptors = select(2, cli.ask("ls", "/proc/" .. host .. "/fd"):gsub("%d+", ""))
    local mappings = select(2, shell.proc(host, "maps"):gsub("moonpool frames", ""))
    return ("%d children, %d descriptors, %d mappings"):format(#shell.children(host), descriptors,
      mappings)
  end
  window:await("^tick 10 ")
  local before = belongings()
  for i = 1, 12 do
    save(counter(i, 1, "error('broken')"))
    window:await("a.lua:5: broken")
    for _, mark in ipairs({ "set-up", "behaviour" }) do
      save(counter(i, 1, ("print('%s', %d)"):format(mark, i)))
      window:await("^" .. mark:gsub("%-", "%%-") .. "\t" .. i .. "$")
    end
  end
  cli.eventually(belongings, before)
  quit_after_unbroken_run(window)
end)

cli.finish()
