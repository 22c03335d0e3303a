local cli = require "cli"
local shell = require "shell"

local COUNTER = cli.scene [[
function App:init() print("init", clock.tick) end
function App:update() print("update", clock.tick) end
function App:draw() print("draw", clock.tick) end]]

cli.test("help, version and list", function()
  cli.contains(cli.succeeds({ "--help" }), "Usage", "--headless", "--ticks", "--seed", "--trust")
  assert(cli.succeeds({ "--version" }):find("^moonpool %d+%.%d+%.%d+\n$"))
  local list = cli.succeeds({ "list" })
  cli.contains(list, "drag_and_boost\t", "drag_minimal\t", "drag_scripted\t")
  cli.contains(list, "galperin\t", "gas\t", "pile\t", "two_balls\t")
  for line in list:gmatch("[^\n]+") do
    cli.succeeds({ assert(line:match("^([%w_]+)\t%u.*%.$")), "--headless", "--ticks", 10 })
  end
end)

cli.test("a wrong command line has status 2 and names the mistake", function()
  local mistakes = {
    { { "--tiks", 3 }, "'--tiks'" },
    { { "--headles" }, "'--headles'; did you mean '--headless'?" },
    { { "--tick", 3 }, "'--tick'; did you mean '--ticks'?" },
    { { "--tick=3" }, "'--tick=3'; did you mean '--ticks'?" },
    { { "--tru" }, "no option '--tru'" },
    { { "-x" }, "'-x'" },
    { { "--ticks" }, "needs a value" },
    { { "--ticks", -1 }, "'-1'" },
    { { "--ticks", 1.5 }, "whole number" },
    { { "--ticks", "" }, "whole number" },
    { { "--seed", "99999999999999999999" }, "--seed" },
    { { "--threads", 0 }, "--threads" },
    { { "--timeout", "nan" }, "--timeout" },
    { { "--memory", "1GB" }, "'1GB'" },
    { { "--screenshot", "a.jpg" }, ".png" },
    { { "--headless=yes" }, "--headless takes no value" },
    { { "another.lua" }, "'another.lua'" },
  }
  for _, mistake in ipairs(mistakes) do
    cli.equal(cli.fails({ "drag_minimal", table.unpack(mistake[1]) }, 2, mistake[2]).out, "")
  end
  cli.fails({ "--headless" }, 2, "name a scene")
  cli.fails({ "drag_minimal", environment = { MOONPOOL_INSTRUCTIONS = "mmx" } }, 2, "'mmx'")
end)

cli.test("with no display, the error names --headless", function()
  cli.fails({ "drag_minimal" }, 1, "--headless")
end)

cli.test("a tick is one update and one draw", function()
  cli.write("a.lua", COUNTER)
  cli.equal(cli.succeeds({ "a.lua", "--headless", "--ticks", 0 }), "init\t0\n")
  cli.equal(cli.succeeds({ "--ticks=2", "--headless", "a.lua" }),
    "init\t0\nupdate\t1\ndraw\t1\nupdate\t2\ndraw\t2\n")
end)

cli.test("the clock follows its rate", function()
  cli.write("a.lua", cli.scene [[
    clock.rate = 4
    function App:init() self.world = World() assert(scene == self) end
    function App:update(dt)
      Scene.update(self, dt)
      print(dt, clock.time, self.world.time)
      clock.rate = 2
    end]])
  cli.equal(cli.succeeds({ "a.lua", "--headless", "--ticks", 2 }),
    "0.25\t0.25\t0.25\n0.5\t0.75\t0.75\n")
end)

cli.test("a restart is a fresh run with the next seed, and --ticks counts them all", function()
  cli.write("a.lua", cli.scene [[
    runs = (runs or 0) + 1
    function App:init() print(runs, clock.tick, random()) end
    function App:update() if clock.tick == 2 then self:restart() end end]])
  local function run(...) return cli.succeeds({ "a.lua", "--headless", ... }) end
  local first, second = run("--ticks", 0), run("--ticks", 0, "--seed", 2)
  assert(first ~= second)
  cli.equal(run("--ticks", 0, "--seed", 1), first)
  cli.equal(run("--ticks", 4), first .. second)
  cli.equal(run("--ticks", 5), first .. second .. run("--ticks", 0, "--seed", 3))
  cli.write("a.lua", cli.scene "function App:init() print(random()) self:restart(-7) end")
  cli.equal(run("--ticks", 3), run("--ticks", 0) .. run("--ticks", 0, "--seed", -7):rep(2))
end)

cli.test("quit acts when the tick ends", function()
  cli.write("a.lua", cli.scene [[
    function App:update() if clock.tick == 2 then self:quit() end end
    function App:draw() print(clock.tick) end]])
  cli.equal(cli.succeeds({ "a.lua", "--headless" }), "1\n2\n")
end)

cli.test("a screenshot needs no display and shows the last frame", function()
  cli.write("a.lua", cli.scene [[
    window.size, window.background = V(120, 80), "#102030"
    window.view = { V(0, 8), V(12, 0) }
    function App:init()
      self.world = World()
      Zone(self.world, { location = V(6, 1), size = V(12, 2), color = "blue" })
      Body(self.world, { location = V(1, 1), velocity = V(60, 60), radius = 1, color = "red" })
    end]])
  for ticks, ball in pairs({ [0] = { 10, 70 }, [5] = { 60, 20 } }) do
    cli.succeeds({ "a.lua", "--headless", "--ticks", ticks, "--screenshot", "a.png" })
    cli.equal(cli.picture_size("a.png"), "120x80")
    cli.equal(cli.pixel("a.png", table.unpack(ball)), "#ff0000")
    cli.equal(cli.pixel("a.png", 100, 70), "#0000ff")
    cli.equal(cli.pixel("a.png", 30, 45), "#102030")
  end
end)

cli.test("limits on time and memory name their option", function()
  cli.write("a.lua", "print('before')\nwhile true do pcall(function() while true do end end) end")
  local result = cli.fails({ "a.lua", "--headless", "--timeout", 3 }, 1, "a.lua:2:", "--timeout")
  cli.equal(result.out, "before\n")
  cli.write("a.lua", "local list = {}\nfor i = 1, math.huge do list[i] = { i } end")
  cli.fails({ "a.lua", "--headless", "--memory", 16 }, 1, "a.lua", "--memory")
  cli.write("a.lua", "World():spawn(1000000, function() return {} end)")
  cli.fails({ "a.lua", "--headless", "--memory", 16 }, 1, "a.lua:1:", "--memory")
end)

cli.test("Ctrl+C ends an endless run and keeps its screenshot", function()
  cli.write("a.lua", cli.scene "function App:update() if clock.tick == 1 then print('on') end end")
  local run <close> = shell.start(cli.command({ "a.lua", "--headless", "--screenshot", "a.png" }))
  run:await("^on$")
  run:signal("INT")
  cli.equal(run:finish(), 130)
  cli.equal(cli.picture_size("a.png"), "800x600")
end)

cli.test("--trust opens the standard library", function()
  cli.write("a.lua", "local file = io.open('out.txt', 'w')\nfile:write(type(os), type(debug))\n"
    .. "file:close()")
  cli.fails({ "a.lua", "--headless" }, 1, "a.lua:1:", "--trust")
  cli.equal(cli.read("out.txt"), nil)
  cli.succeeds({ "a.lua", "--headless", "--trust" })
  cli.equal(cli.read("out.txt"), "tabletable")
end)

cli.test("a trusted scene's __gc may search the world during another search", function()
  cli.write("a.lua", [[
    local world, searches = World(), 0
    world:spawn(20000, function(i) return { location = V(i, 0), solid = false } end)
    local function arm()
      setmetatable({}, { __gc = function()
        searches = searches + 1
        world:near(V(19000, 0), 900)
        arm()
      end })
    end
    arm()
    collectgarbage("generational")
    searches = 0
    for first = 0, 9000, 1000 do
      local found = world:near(V(first + 500.5, 0), 500)
      for i = 1, 1000 do assert(found[i].location.x == first + i) end
    end
    print(searches > 0)]])
  cli.equal(cli.succeeds({ "a.lua", "--headless", "--trust" }), "true\n")
end)

cli.test("a trusted scene's own output and exit status come through", function()
  cli.write("a.lua", "print('a') io.write('b\\n') print('c') io.write('d')")
  cli.equal(cli.succeeds({ "a.lua", "--headless", "--trust" }), "a\nb\nc\nd")
  cli.write("a.lua", "print('a') os.exit(true)")
  cli.equal(cli.succeeds({ "a.lua", "--headless", "--trust" }), "a\n")
  cli.write("a.lua", "os.exit(3)")
  cli.fails({ "a.lua", "--headless", "--trust" }, 1, "status 3")
end)

cli.finish()
