-- Telling an edit to the set-up from one to behaviour.
local rig = require "rig"

local function in_init(text)
  return "function App:init() self.world = World() local world = self.world " .. text .. " end"
end

local WIRE = 'local wire = require "wire" '

local set_up = {
  ["a value"] = in_init "self.x = <<1|2>>",
  ["an integer made a float"] = in_init "self.x = <<1|1.0>>",
  ["a new field"] = in_init "<<|self.x = false>>",
  ["a renamed field"] = in_init "self.<<x|y>> = 1",
  ["two values exchanged"] = in_init "self.x, self.y = <<1, 2|2, 1>>",
  ["a nested vector"] = in_init "self.x = { { V(1, <<2|3>>) } }",
  ["one table or two"] = in_init "self.a = {} self.b = <<self.a|{}>>",
  ["a value under an object"] = in_init "self.x = { [{ 1 }] = <<1|2>>, [{ 2 }] = <<2|1>> }",
  ["a metatable"] = in_init "self.x = setmetatable({}, { __index = { y = <<1|2>> } })",
  ["the random stream"] = in_init "<<|random()>>",
  ["a setting of the world"] = in_init "world.edges = <<'wrap'|'bounce'>>",
  ["the world's time"] = in_init "world:step(<<1|2>>)",
  ["a count"] = in_init "world:spawn(<<3|4>>, function() return {} end)",
  ["a spawned body"] = in_init "world:spawn(9, function(i) return { mass = <<i|9>> } end)",
  ["a colour"] = in_init "Body(world, { color = <<'red'|'blue'>> })",
  ["draggable"] = in_init "Zone(world, { draggable = <<true|false>> })",
  ["a pending force"] = in_init "Body(world):apply_force(V(0, <<1|2>>))",
  ["a zone"] = in_init "Zone(world, { damping = <<1|2>> })",
  ["a wall's corner"] = in_init "Wall(world, { points = { V(0, 0), V(<<1|2>>, 1), V(3, 3) } })",
  ["a spring"] = in_init "Spring(world, { a = Body(world), b = V.one, stiffness = <<1|2>> })",
  ["a pivot"] = in_init "Rod(world, { a = Body(world), b = V(<<1|-1>>, 0) })",
  ["a link's body"] = in_init [[
    local p, q = Body(world), Body(world) Rod(world, { a = <<p|q>>, b = V.one })]],
  ["a string"] = in_init "Rod(world, { a = Body(world), b = V.one, slack = <<true|false>> })",
  ["a link's own field"] = in_init "Rod(world, { a = Body(world), b = V.one }).life = <<1|2>>",
  ["a body's own field"] = in_init "Body(world).life = <<1|2>>",
  ["a world behind a body"] = in_init "self.ball = Body(World({ max_speed = <<1|2>> }))",
  ["a class's default"] = 'local B = class("B", Body) B.mass = <<1|2>> ' .. in_init "B(world)",
  ["an instance's class"] = 'local A, B = class("A"), class("B") ' .. in_init "self.x = <<A|B>>()",
  ["a closure's code"] = in_init "function self.f(x) return x <<+|->> 1 end",
  ["a closure's number"] = in_init "function self.f() return <<0.5|0.25>> end",
  ["a closure's long string"] = in_init("function self.f() print('" .. ("x"):rep(50)
    .. "<<a|b>>') end"),
  ["a closure's closure"] = in_init "function self.f() return function() print(<<1|2>>) end end",
  ["a closure's upvalue"] = in_init "local x = <<1|2>> function self.f() return x end",
  ["a variable shared or not"] = in_init [[
    <<local n = 0|>> for i = 1, 2 do <<|local n = 0>> self[i] = function() n = n + 1 end end]],
  ["which function is stored"] = [[
    local function idle() end local function walk() end local first = <<idle|walk>>
    function App:update() idle() walk() end ]] .. in_init "self.state = first",
  ["which built-in function is stored"] = in_init "self.f = math.<<sin|cos>>",
  ["a coroutine"] = in_init "self.f = coroutine.wrap(function() print(<<1|2>>) end)",
  ["a function under way"] = "local function run() coroutine.yield() print(<<1|2>>) end "
    .. in_init "self.f = coroutine.wrap(run) self.f()",
  ["a constant that init reads"] = "local N = <<1|2>> " .. in_init "self.x = N",
  ["a table that the scene holds"] = "local T = { x = <<1|2>> } " .. in_init "self.x = T",
  ["a list that init fills"] = "local list = {} " .. in_init "list[1] = { x = <<1|2>> }",
  ["a list that init adds to"] = "local list = { <<1|2>> } " .. in_init "list[2] = 3",
  ["a field that init clears"] = "local T = { a = 1, b = 1 } " .. in_init "T.<<a|b>> = nil",
  ["a variable that init sets"] = "local x " .. in_init "x = World({ max_speed = <<1|2>> })",
  ["a global that init sets"] = in_init "x = <<1|2>>",
  ["a class field that init sets"] = in_init "App.x = <<1|2>>",
  ["a class that init declares"] = in_init 'class("C").f = function() return <<1|2>> end',
  ["the window in init"] = in_init "window.fade = <<0|0.5>>",
  ["the clock in init"] = in_init "clock.rate = <<30|20>>",
  ["the size that a world took"] = "window.size = V(<<300|400>>, 300) " .. in_init "",
  ["a file's world"] = [[
    local world = World() Body(world, { mass = <<1|2>> }) function App:draw() world:draw() end]],
  ["a file's coroutine"] = "step = coroutine.wrap(function() print(<<1|2>>) end)",
  ["a wire of init"] = WIRE .. in_init "self.x = wire.time * <<1|2>>",
  ["a wire's function"] = WIRE .. in_init "self.x = wire.lift(function() x = <<1|2>> end)",
  ["a driving wire"] = WIRE .. in_init "wire.drive(Body(world), V(0, <<1|2>>))",
  ["a file's wire"] = WIRE .. "x = wire.time <<+|*>> 2",
  ["a scene's wire"] = WIRE .. "return wire.scene(wire.<<time|dt>>, print)",
  ["a module's data"] = { in_init "self.x = require('m').x", m = "return { x = <<1|2>> }" },
  ["a module that acts on the scene"] = { in_init "require 'm'",
    m = "local world = scene.world return function() return <<1|2>> end" },
}

local behaviour = {
  ["nothing"] = in_init "self.x = { 0 / 0, [{}] = 1, [V] = self } Wall(world, { size = V.one })",
  ["comments"] = "<<|-- a\n\n>>" .. in_init [[<<|
    -- b
    >> local x = 1 function self.f() <<|

    >> return function() return x end end
    self.g = coroutine.wrap(function() <<|
    >> coroutine.yield() end) self.g()]],
  ["a method"] = in_init "" .. " function App:update() print(<<1|2>>) end",
  ["a body's new method"] = 'local B = class("B", Body) <<|function B:on_hit() end>> '
    .. in_init "B(world)",
  ["a link's new method"] = 'local R = class("R", Rod) <<|function R:draw() end>> '
    .. in_init "R(world, { a = Body(world), b = V.one })",
  ["a parent"] = 'local A, B = class("A"), class("B") local C = class("C", <<A|B>>) '
    .. in_init "self.x = C()",
  ["a stored function"] = "local function f() return <<1|2>> end " .. in_init "self.f = f",
  ["a helper of a closure"] = "local function f() return <<1|2>> end "
    .. in_init "function self.g() f() end",
  ["a constant"] = "local N = <<1|2>> function App:update() print(N) end " .. in_init "",
  ["a global and a class field"] = "N, App.n = <<1, 1|2, 2>> " .. in_init "x, App.x = 1, 1",
  ["a setting beside one that init sets"] = "local T = { a = <<1|2>> } " .. in_init "T.b = 1",
  ["new things before the old"] = [[
    <<|local T = { {} } local function f() return T end function App:draw() f() end>>
    local list = {} ]] .. in_init "list[1] = { self }",
  ["another init"] = in_init "<<self.a = 1 self.b = 2|local t = {} self.b, self.a = 2, 1>>",
  ["the window"] = "window.title = <<'a'|'b'>> " .. in_init "window.fade = 0",
  ["a scene of wires' show"] = WIRE .. "return wire.scene(wire.time, function() x = <<1|2>> end)",
  ["a module's function"] = { in_init "self.m = require 'm'",
    m = "return { f = function() return <<1|2>> end }" },
}

for kind, edits in pairs({ ["set-up"] = set_up, behaviour = behaviour }) do
  for name, edit in pairs(edits) do
    rig.test(kind .. ": " .. name, function() rig.equal(rig.kind_of_edit(edit), kind) end)
  end
end

rig.test("the last of many bodies and the end of a long chain count", function()
  rig.equal(rig.kind_of_edit(in_init [[
    world:spawn(1e5, function(i) return { spin = i == 1e5 and <<1|2>> or 0 } end)]]), "set-up")
  rig.equal(rig.kind_of_edit(in_init [[
    self.x = <<1|2>> for _ = 1, 1e5 do self.x = { self.x } end]]), "set-up")
end)

rig.test("taking a fingerprint leaves no trace", function()
  local scene = in_init "self.x = { [{}] = 1, a = 2 }" .. [[
    function App:update() print(random(), tostring({}), collectgarbage("count")) end]]
  rig.start(scene)
  local address, output = rig.next_address(), rig.tick()
  rig.start(scene)
  rig.fingerprint()
  rig.equal(rig.next_address(), address)
  rig.equal(rig.tick(), output)
end)

rig.finish()
