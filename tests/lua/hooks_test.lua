-- The methods that a step or a drawing calls.
local check = require "check"

local notes = {}

local function note(text)
  notes[#notes + 1] = text
end

local function check_notes(expected)
  local actual = table.concat(notes, ", ")
  notes = {}
  check.equal(actual, expected)
end

local Gate = class("Gate", Zone)
Gate.name = ""

function Gate:on_enter() note("in " .. self.name) end
function Gate:on_exit() note("out " .. self.name) end

local function gate(world, name, x)
  return Gate(world, { name = name, location = V(x, 0), size = V(2, 2) })
end

check.test("update, then force, then motion, then events", function()
  local world, Pusher, Walker = World(), class("Pusher", Gate), class("Walker", Body)
  function Walker:update(dt) note("update " .. dt) end
  function Pusher:force() note("force") return V(6, 0) end
  function Pusher:on_exit(body) note("out at " .. body.location) end
  Pusher(world, { name = "a", radius = 1 })
  Walker(world, { mass = 2 })
  world:step(2)
  check_notes("update 2, force, in a, out at V(12, 0)")
  world:step(0)
  check_notes("")
  world:step(1)
  check_notes("update 1")
end)

check.test("crossings within one step come in time order", function()
  local world = World()
  gate(world, "far", 20)
  gate(world, "near", 10)
  local body = Body(world, { velocity = V(100, 0) })
  world:step(1)
  check_notes("in near, out near, in far, out far")
  body.velocity, body.location = V.zero, V(20, 1)
  world:step(1)
  world:step(1)
  check_notes("in far")
  body.location = V.zero
  world:step(1)
  check_notes("out far")
end)

check.test("moving a zone over a body counts", function()
  local world = World()
  local zone = gate(world, "a", 10)
  local body = Body(world)
  world:step(1)
  zone.location = V.zero
  assert(zone:contains(body) and zone:bodies()() == body)
  world:step(1)
  check_notes("in a")
end)

check.test("events of members removed meanwhile are dropped", function()
  local world = World()
  local first, second = gate(world, "a", 10), gate(world, "b", 20)
  gate(world, "c", 30).on_enter = function(_, body) note("caught") body:remove() end
  function first:on_exit() second:remove() end
  Body(world, { velocity = V(100, 0) })
  world:step(1)
  world:step(1)
  check_notes("in a, caught")
end)

check.test("a method can come and go while its objects live", function()
  local world, Late = World(), class("Late", Body)
  local body = Late(world)
  world:step(1)
  function Late:update() note("class") end
  world:step(1)
  function body:update() note("own") end
  world:step(1)
  body.update, Late.update = nil, nil
  world:step(1)
  check_notes("class, own")
end)

check.test("an update can make and remove bodies", function()
  local world, Cell = World(), class("Cell", Body)
  function Cell:update()
    Cell(world)
    Cell(world)
    self:remove()
  end
  Cell(world)
  for _ = 1, 10 do world:step(1) end
  check.equal(world.body_count, 1024)
end)

check.test("zones are drawn before bodies", function()
  local world = World()
  Body(world, { draw = function(self) note("body") Body.draw(self) end })
  Zone(world, { radius = 1, draw = function(self) note("zone") Zone.draw(self) end })
  world:draw()
  check_notes("zone, body")
end)

check.test("a failing method leaves the world usable", function()
  local world = World()
  local body, zone = Body(world), Zone(world)
  local function refuses(force, text)
    zone.force = force
    check.fails(function() world:step(1) end, text)
  end
  refuses(function() return 3 end, "a V or nil")
  refuses(function() return V(0 / 0, 0) end, "NaN")
  refuses(function() world:step(1) end, "world:step")
  zone.force = function() end
  world:step(1)
  check.equal(world.time, 1)
  check.equal(body.location, V.zero)
end)
