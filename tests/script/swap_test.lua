-- What a swap merges into the living scene.
local rig = require "rig"

-- What three ticks print: of the old version, of the new, and after going back to the old.
local function case(name, version, ...)
  local expected = { ... }
  rig.test(name, function()
    rig.equal(rig.kind_of_edit(version), "behaviour")
    rig.start(version, "old")
    for i, side in ipairs({ "old", "new", "old" }) do
      if i > 1 then rig.equal(rig.swap(version, side), "") end
      rig.equal(rig.tick(), expected[i])
    end
  end)
end

case("objects of every version run the newest methods", [[
  local Thing = class("Thing")
  function Thing:__tostring() return <<"a"|"b">> end
  function App:init() self.things = { Thing() } end
  function App:update()
    for _, thing in ipairs(self.things) do print(thing, thing:is_a(Thing)) end
    table.insert(self.things, Thing())
  end]], "a true", "b true b true", "a true a true a true")

case("a deleted override and a changed parent", [[
  local A, B = class("A"), class("B")
  A.f, A.g, B.f, B.g = "af", "ag", "bf", "bg"
  local C = class("C", <<A|B>>) <<C.g = "cg"|>>
  function App:init() self.x = class("D", C)() end
  function App:update() print(self.x.f, self.x.g, self.x:is_a(A), self.x:is_a(B)) end]],
  "af cg true false", "bf bg false true", "af cg true false")

case("a method added to a built-in class, and deleted", [[
  <<|function Body:update() print("body") end>>
  function App:init() self.world = World() Body(self.world) end]], "", "body", "")

case("a counter and a list are one for old and new functions", [[
  local STEP, count, list = <<1|10>>, 0, {}
  function math.bump() count = count + 100 end
  function App:init() function self.old() count = count + 1000 list[#list + 1] = 0 end end
  function App:update() self.old() math.bump() count = count + STEP print(count, #list) end]],
  "1101 1", "2211 2", "3312 3")

case("class fields, globals and fields of tables", [[
  App.count, App.step, total, T = 0, <<1|10>>, <<0|50>>, { n = 0, word = <<"a"|"b">> }
  function App:update()
    App.count, total, T.n = App.count + App.step, total + 1, T.n + 1
    print(App.count, total, T.n, T.word)
  end]], "1 1 1 a", "11 51 2 b", "12 1 3 a")

case("functions that are stored, that are keys, and that a coroutine holds", [[
  local function f() return <<"a"|"b">> end
  local names = { [f] = "f" }
  local run = coroutine.wrap(function(g) for i = 1, 9 do coroutine.yield(i .. g()) end end)
  function App:init() self.f = f end
  function App:update() print(self.f(), names[f], run(f)) end]], "a f 1a", "b f 2b", "a f 3a")

local module = [[
  local M, count, luck, born = {}, 0, random(), clock.tick
  function M.f()
    count, first = count + 1, first or luck
    print(<<"a"|"b">>, count, born, first == luck)
  end
  return M]]

case("a module", { "local m = require 'm' function App:update() m.f() end", m = module },
  "a 1 0 true", "b 2 0 true", "a 3 0 true")

case("a module required in a tick", { [[
  function App:update() random() self.m = self.m or require "m" self.m.f() end]], m = module },
  "a 1 1 true", "b 2 1 true", "a 3 1 true")

case("a module that reads what init set", { [[
  function App:init() SIZE, window.fade = 3, 0 self.ball = require("m")() end
  function App:update() self.ball:show() end]], m = [[
  local Ball, size, fade = class("Ball"), SIZE * 2, window.fade
  function Ball:show() print(<<"a"|"b">>, size, fade) end
  return Ball]] }, "a 6 0", "b 6 0", "a 6 0")

case("a module that acts on the scene is not run again", { [[
  function App:init() self.world = World() require "level" end
  function App:update() print(<<"a"|"b">>, self.world.body_count, require "level") end]],
  level = "Body(scene.world) return 7" }, "a 1 7", "b 1 7", "a 1 7")

case("a scene of wires keeps its state", [[
  local wire = require "wire"
  local count = wire.accumulate(wire.constant(1), 0, function(total) return total + <<1|10>> end)
  return wire.scene(count, function(total) print(<<"a"|"b">>, total) end)]], "a 1", "b 11", "a 12")

for _, gap in ipairs({ 2, 300 }) do
  case("error lines follow " .. gap .. " new lines", ([[
    local function try(f) print((select(2, pcall(f)):match("%%d+"))) end <<|%s>>
    function App:init()
      self[1] = function() error("x") end
      self[2] = function() error("x") end
      self[3] = function() <<|%s>> return function() error("x") end end
      self[4] = coroutine.wrap(function() while true do
        coroutine.yield(function() error("y") end) end end)
    end
    function App:update()
      self[5] = self[5] or function() error("z") end
      try(self[1]) try(self[2]) try(self[3]()) try(self[4]()) try(self[5])
    end]]):format(("\n"):rep(gap), ("\n"):rep(gap)), "3 4 5 7 10",
    table.concat({ 3 + gap, 4 + gap, 5 + 2 * gap, 7 + 2 * gap, 10 + 2 * gap }, " "), "3 4 5 7 10")
end

local busy = { [[
  local wire, Ball = require "wire", require "ball"
  local spare, count, wave = World({ gravity = V(0, 1) }), 0, wire.time * 2
  local ball = Ball(spare, { location = V.rand() })
  print("loading") <<|
  >>
  function App:init()
    self.world, self.get = World({ gravity = V(0, 9) }), function() return count end
    for _ = 1, 5 do Ball(self.world, { location = V.rand() * 20 }) end
  end
  function App:update(dt)
    self.world:step(dt) spare:step(dt)
    count, self.out, wave = count + 1, wave:step(dt)
    print(self.get(), random(), self.world:kinetic_energy(), ball.location, self.out, clock.time,
      spare.body_count, require("late").f())
  end]],
  ball = 'local Ball = class("Ball", Body) <<|function Ball:unused() end>> return Ball',
  late = "local n = random() return { f = function() n = n + 1 return n end }",
}

rig.test("swaps leave worlds, the random stream and the output as they were", function()
  local plain = {}
  rig.start(busy)
  for tick = 1, 20 do plain[tick] = rig.tick() end
  rig.start(busy)
  for tick = 1, 20 do
    rig.equal(rig.swap(busy, tick % 2 == 0 and "old" or "new"), "")
    rig.equal(rig.tick(), plain[tick])
  end
end)

rig.test("a swap that fails changes nothing", function()
  local text = [[
    local count = 0 App.word, window.title = <<"a", "a"|"b", "b">>
    function App:update() count = count + 1 print(count, App.word, window.title) end <<|%s>>]]
  local faults = {
    ["local = 1"] = "<name> expected near '='",
    ["error('\\255')"] = "\255",
    ["error({})"] = "error was called with a table value, not a message",
    ["error(setmetatable({}, { __tostring = function() return 'mine' end }))"] = "mine",
  }
  for fault, message in pairs(faults) do
    rig.start(text:format(fault))
    rig.tick()
    rig.equal(rig.swap(text:format(fault), "new"), "a.lua:2: " .. message)
    rig.equal(rig.tick(), "2 a a")
  end
end)

rig.test("a thousand swaps leak nothing", function()
  local function bytes_after(swaps)
    for i = 1, swaps do
      rig.equal(rig.swap(busy, i % 2 == 0 and "old" or "new"), "")
      rig.tick()
    end
    return rig.bytes()
  end
  rig.start(busy)
  local before = bytes_after(20)
  local growth = bytes_after(1000) - before
  assert(growth < 1000, growth .. " bytes more")
end)

rig.finish()
