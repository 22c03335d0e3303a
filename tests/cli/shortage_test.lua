-- Memory that runs out at many different points.
local cli = require "cli"

-- It fills the memory, and then frees it in small pieces while it tries to build and run a world.
local SQUEEZE = [[
local world = World({ edges = "bounce", gravity = V(0, 90), attraction = 1 })
local Ball = class("Ball", Body)
Ball.life, Ball.name, Ball.rank = 0, "", 0
local bodies, failures, made = { Body(world) }, 0, 1
for i = 1, 999 do bodies[i] = bodies[1] end
local function any() return bodies[math.random(made)] end
local function nothing() end
local function add(body) made, bodies[made + 1] = made + 1, body end
local function options(i)
  return { location = V.rand() * 600, velocity = V(99, 0), trail = 9, on_hit = nothing, name = i }
end
local jobs = {
  function() add(Ball(world, options(made))) end,
  function()
    world:spawn(1, function() return { location = V.rand() * 600, update = nothing } end)
    bodies.spawned = bodies.spawned + 1
  end,
  function() Rod(world, { a = any(), b = V.rand() * 600, slack = true, update = nothing }) end,
  function() Zone(world, { location = any().location, radius = 50, on_enter = nothing,
    force = function(_, body) return -body.velocity end }) end,
  function() Wall(world, { points = { V.rand() * 600, V.rand() * 600, V.rand() * 600 } }) end,
  function() world:step(0.01) world:draw() end,
  function() return world:near(V.zero, 999), any():crowd(99), world:raycast(V.zero, V(9, 9)) end,
  function() for _ in pairs({ [{}] = 1, [any()] = 2 }) do plot("made", made) end end,
}
bodies.spawned = 0
local ballast, count = {}, 0
for i = 1, 20000 do ballast[i] = false end
local function weigh(size) ballast[count + 1], count = ("x"):rep(size), count + 1 end
local function drop() ballast[count], count = false, count - 1 end
while pcall(weigh, 20000) do end
-- Small blocks of several sizes take up what is left.
local crumbs
local function crumble(size)
  while true do crumbs = { crumbs, table.unpack(bodies, 1, size) } end
end
for round = 1, 60 do
  drop()
  if round % 3 > 0 then pcall(crumble, round % 7) end
  for _ = 1, round % 5 * 2 do crumbs = crumbs and crumbs[1] end
  for _, job in ipairs(jobs) do
    local worked, problem = pcall(job)
    if not worked and not problem:find("memory", 1, true) then ballast = nil error(problem) end
    failures = failures + (worked and 0 or 1)
    if world.body_count ~= made + bodies.spawned then ballast = nil error("half a body") end
  end
end
ballast, crumbs = nil, nil
for _, job in ipairs(jobs) do job() end
print(failures)
]]

cli.test("a call that runs short makes nothing, and the world goes on", function()
  cli.write("a.lua", SQUEEZE)
  for seed = 1, 3 do
    local failures = cli.succeeds({ "a.lua", "--headless", "--memory", 8, "--seed", seed })
    assert(tonumber(failures) > 9, failures)
  end
end)

cli.test("garbage of any size makes way for the engine and for objects of other sizes", function()
  cli.write("a.lua", [[
    collectgarbage("stop")
    local function litter(make)
      local list
      pcall(function() while true do list = { list, make() } end end)
    end
    local function options() return { solid = false } end
    for _, make in ipairs({ V.rand, function() return ("x"):rep(99999) end }) do
      local world = World()
      litter(make)
      world:spawn(10000, options)
      print(world.body_count)
    end
    litter(V.rand)
    local numbers = {}
    for i = 1, 100000 do numbers[i] = i end
    print(#numbers)]])
  cli.equal(cli.succeeds({ "a.lua", "--headless", "--memory=12" }), "10000\n10000\n100000\n")
end)

-- The limit strikes at another point of each tick as the scene's one big string grows.
cli.test("wherever a scene runs short, the error has its line and names the limit", function()
  cli.write("a.lua", cli.scene [[
    local wire = require "wire"
    function App:init() self.world, self.ballast = World(), ("x"):rep(param("ballast", 0)) end
    function App:update(dt)
      local last = V.zero
      for i = 1, 99 do
        local body = Body(self.world, { location = V.rand() * 9e3, trail = 99, on_hit = type })
        Spring(self.world, { a = body, b = last, stiffness = 1 })
        last, body.wire, body.name = body, wire.time * i, ("%d"):format(clock.tick):rep(i)
      end
      Zone(self.world, { location = last.location, radius = 99, damping = 1, on_enter = type })
      self.world:step(dt)
      plot("near", #self.world:near(V.zero, 9e3))
    end]])
  for ballast = 0, 1200000, 75000 do
    local result = cli.fails({ "a.lua", "--headless", "--memory=4", "--set=ballast=" .. ballast },
      1, "limit of 4 MB")
    assert(result.err:find("^a%.lua:%d+: "), result.err)
  end
end)

cli.finish()
