-- One file and seed give the same bits everywhere. A change to the engine's arithmetic or to a
-- bundled scene changes a golden hash: check that it is meant, then copy in the new value.
local cli = require "cli"
local desktop = require "desktop"
local shell = require "shell"

local TICKS = 30

local LANGUAGE = cli.scene [[
local function show(...) print(("%a "):rep(select("#", ...)):format(...)) end
function App:update()
  local objects, values, list = { [App] = 1, [self] = 2 }, { [true] = 1 }, {}
  for i = 1, 40 do
    objects[random.pick({ {}, function() end, V(i, i) })] = i
    values[random.pick({ "key" .. i, random(), i * 1000 })] = i
    list[i] = { rank = math.random(3), place = i }
  end
  for key, value in pairs(values) do print(key, value) end
  for key, value in pairs(objects) do print(key, value) end
  for key in next, objects do print(("%p"):format(key)) end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  for _, item in ipairs(list) do print(item.place) end
  print(coroutine.create(print), self, 0 / 0, -(0 / 0))
  for _ = 1, 20 do
    local x, y = random(-50, 50), random()
    show(math.sin(x), math.cos(x * 1e9), math.tan(x), math.asin(y), math.acos(y), math.atan(x, y))
    show(math.exp(x), math.log(y), math.log(y, 3), y ^ x, noise(x, y), random.gaussian())
    show(V(x, y):rotate(x):angle())
  end
end]]

-- Objects push plain keys about inside a table, so here the order rests on every allocation before.
-- It must not differ between ways to run, but may between versions, and has no golden hash.
local MIXED_KEYS = cli.scene [[
function App:init()
  self.world = World()
  self.world:spawn(20003, function()
    return { location = V.rand() * 99, radius = 0.1, solid = false }
  end)
  Zone(self.world, { radius = 50, drag_coefficient = -1, flow = V(9, 9), on_exit = type })
end
function App:draw()
  local map, points = {}, {}
  for _, library in ipairs({ _G, math, V, draw, random, Scene, World, Body, Zone, Wall, mouse }) do
    for name, value in pairs(library) do map[name], map[value] = 1, 2 end
  end
  for i = 1, 300 do points[i], map[{}] = V.rand() * 99, 3 end
  draw.path(points)
  draw.note(points[1], ("long "):rep(20))
  if clock.tick % 10 == 0 then self.world:draw() end
  for key in pairs(map) do print(key) end
end]]

-- Large enough to be shared between threads.
local CROWD = cli.scene [[
window.size = V(80, 60)
function App:init()
  local world = World({ gravity = V(0, 9), edges = "wrap", max_speed = 90 })
  world:spawn(20003, function()
    return { location = V.rand() * window.size, velocity = V.rand() * 50, mass = random(1, 2),
      solid = false }
  end)
  Zone(world, { location = V(40, 15), size = V(80, 9), drag_coefficient = -0.2, flow = V(3, 0) })
  Zone(world, { location = V(20, 45), radius = 9, drag_coefficient = 0.1 })
  Zone(world, { location = V(60, 20), radius = 12, damping = 1, friction = 20 })
  Zone(world, { location = V(70, 50), radius = 1,
    on_enter = function(_, body) print(("%a"):format(body.location.x)) end })
  self.world = world
end
function App:draw()
  print(("%a %a %a"):format(self.world:kinetic_energy(), self.world:momentum():unpack()))
end]]

local STARS = cli.scene [[
function App:init()
  self.world = World({ attraction = 1e4, softening = 3, edges = "wrap" })
  self.world:spawn(1203, function(i)
    return { location = V.rand() * window.size, mass = random(1, 2), solid = false, trail = i % 2 }
  end)
end
function App:draw()
  local world = self.world
  local _, hit = world:raycast(V.zero, window.size)
  print(("%a %a %d"):format(world:kinetic_energy(), hit.distance, #world:near(V.zero, 99)))
  world:draw()
end]]

-- A bundled scene, made to run ten ticks in one and to print where its balls are.
local function bundled(name)
  return "local App = (function()\n" .. shell.read("../../scripts/scenes/" .. name .. ".lua") .. [[
    end)()
    local update = App.update
    function App:update(dt)
      for _ = 1, 10 do update(self, dt) end
      local balls = self.balls or {}
      if self.world then
        for body in self.world:bodies() do balls[#balls + 1] = body end
      end
      for _, ball in ipairs(balls) do print(("%a %a"):format(ball.location:unpack())) end
    end
    return App]]
end

local CASES = {
  { "language", LANGUAGE, "5866d291f60b1e75" },
  { "mixed keys", MIXED_KEYS },
  { "crowd", CROWD, "1bf9a1fc6f760ab4" },
  { "stars", STARS, "f8c0ed467627b69a" },
  { "drag_and_boost", bundled("drag_and_boost"), "d80ed78c9584818c" },
  { "drag_scripted", bundled("drag_scripted"), "b0007103bc1aee96" },
  { "drag_minimal", bundled("drag_minimal"), "2ce89c214cebc4ed" },
  { "gas", bundled("gas"), "8ca763a3de4c72e9" },
  { "pile", bundled("pile"), "c66dcc9ad827f753" },
}

local function hash(text)
  cli.write("output.txt", text)
  return cli.ask("sha256sum", "output.txt"):sub(1, 16)
end

local function ways_to_run()
  local ways = {
    ["one thread"] = { "a.lua", "--headless", "--threads", 1 },
    ["five threads"] = { "a.lua", "--headless", "--threads", 5 },
    ["a screenshot"] = { "a.lua", "--headless", "--screenshot", "a.png" },
    ["a window"] = { "a.lua", environment = desktop.environment() },
    ["another folder"] = { cli.path("a.lua"), "--headless", folder = ".." },
  }
  for _, name in ipairs({ "baseline", "avx2", "avx512" }) do
    ways[name] = { "a.lua", "--headless", environment = { MOONPOOL_INSTRUCTIONS = name } }
  end
  return ways
end

for _, case in ipairs(CASES) do
  local name, text, golden = table.unpack(case)
  cli.test(name, function()
    cli.write("a.lua", text)
    for way, arguments in pairs(ways_to_run()) do
      table.insert(arguments, "--ticks=" .. TICKS)
      local actual = hash(cli.succeeds(arguments))
      golden = golden or actual
      cli.equal(actual .. " with " .. way, golden .. " with " .. way)
    end
  end)
end

cli.finish()
