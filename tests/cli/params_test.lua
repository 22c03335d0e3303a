-- `--set`, and how params live through restarts and saves.
local cli = require "cli"
local desktop = require "desktop"

local SCRIPT = [[
print(param("count", 3), param("mass", 1.5), param("on", false), param("rows", 4, { step = 2 }))]]

local function with(settings, ...)
  local arguments = { "a.lua", "--headless", ... }
  for _, setting in ipairs(settings) do arguments[#arguments + 1] = "--set=" .. setting end
  return arguments
end

cli.test("--set reaches a plain script, and keeps each type", function()
  cli.write("a.lua", SCRIPT)
  cli.equal(cli.succeeds(with({})), "3\t1.5\tfalse\t4\n")
  cli.equal(cli.succeeds(with({ "count=1e3", "mass=-2", "on=true", "rows=7", "rows=8" })),
    "1000\t-2.0\ttrue\t8\n")
  cli.equal(cli.succeeds(with({ "count=2.5" })), "2.5\t1.5\tfalse\t4\n")
end)

cli.test("a malformed --set runs nothing", function()
  cli.write("a.lua", SCRIPT)
  for _, setting in ipairs({ "", "count", "=1", ("n"):rep(65) .. "=1" }) do
    cli.equal(cli.fails(with({ setting }), 2, "NAME=VALUE").out, "")
  end
  for _, value in ipairs({ "", "3x", "yes", "nan", "inf", "1e999", "1,5" }) do
    cli.equal(cli.fails(with({ "count=" .. value }), 2, "count", "'" .. value .. "'").out, "")
  end
  local many = {}
  for i = 1, 65 do many[i] = "n" .. i .. "=1" end
  cli.fails(with(many), 2, "limit of 64")
end)

cli.test("a value of the wrong type is refused at the param's line", function()
  cli.write("a.lua", SCRIPT)
  cli.fails(with({ "mass=true" }), 2, "a.lua:1:", "'mass' is a number")
  cli.fails(with({ "on=1" }), 2, "a.lua:1:", "'on' is true or false")
  cli.fails(with({ "rows=2.5" }), 2, "a.lua:1:", "'rows' is a whole number")
end)

cli.test("a name that is never asked for is an error, and overwrites nothing", function()
  cli.write("a.lua", SCRIPT)
  cli.write("a.csv", "kept")
  cli.fails(with({ "mas=1", "zzz=1" }, "--csv", "a.csv"), 2, "'mas'; did you mean 'mass'",
    "'zzz'; it has 'count', 'mass'")
  cli.equal(cli.read("a.csv"), "kept")
  cli.write("a.lua", cli.scene 'function App:update() param("mass", 1) end')
  cli.fails({ "a.lua", "--ticks=2", "--set=mas=2", environment = desktop.environment() }, 2,
    "did you mean 'mass'")
end)

cli.test("a window names a misspelt --set early, and goes on", function()
  cli.write("a.lua", cli.scene [[
    window.background = "white"
    function App:update() param("mass", 1) end
    function App:button_down() print(param("late", 1)) end]])
  local window <close> = desktop.open({ "a.lua", "--set=mass=2", "--set=mas=2", "--set=late=3" })
  cli.contains(window:await("^moonpool: .*"), "not yet asked for a param 'mas'", "mean 'mass'")
  cli.eventually(function() return window:pixel(400, 15) ~= "#ffffff" end, true)
  window:key("x")
  window:await("^3$")
  local status, output = window:quit()
  cli.equal(status, 2)
  cli.contains(output, "never asked for a param 'mas'")
  assert(not output:find("never asked for a param 'late'", 1, true))
end)

cli.test("--set lasts through restarts, and may be asked for in only one run", function()
  cli.write("a.lua", cli.scene [[
    function App:init() print(param("size", 1)) end
    function App:update()
      if clock.tick == 2 then print(param("late", 1)) self:restart() end
    end]])
  cli.equal(cli.succeeds(with({ "size=5", "late=6" }, "--ticks=3")), "5\n6\n5\n")
  cli.equal(cli.succeeds({ "a.lua", "--ticks=3", "--set=size=5", "--set=late=6",
    environment = desktop.environment() }), "5\n6\n5\n")
end)

cli.test("the bundled scenes' params act", function()
  local function last_row(scene, ...)
    cli.succeeds({ scene, "--headless", "--ticks=900", "--csv=a.csv", ... })
    return cli.read("a.csv"):match("([^\n]*)\n$")
  end
  -- They meet after 14/3 s at x = 7/30, and an elastic impact leaves the heavy one 0.05 a second.
  local x = last_row("two_balls", "--set=left_mass=3"):match("^900,[^,]*,([^,]*)")
  assert(math.abs(x - (7 / 30 - 0.05 + 0.05 * (15 - 14 / 3))) < 1e-9, x)
  cli.equal(last_row("galperin", "--set=digits=2"):match("[^,]*$"), "31")
  local function energy(...) return tonumber(last_row("drag_and_boost", ...):match("[^,]*$")) end
  assert(energy("--set=boost=0") < energy() and energy() < energy("--set=drag=0"))
end)

-- In the window. The first slider runs from 0 to 10, and the scene reports each change.

local WATCHER = [[
window.size, window.background = V(500, 300), "black"
local function size() return param("size", 3, { min = 0, max = 10, step = 1 }) end
function App:init() self.built = 0 end
function App:update() self.sum = (self.sum or 0) + size() end
function App:button_down(button)
  if button == "r" then self:restart() end
  print(("size %d built %d steady %s"):format(size(), self.built,
    (self.sum or 0) == size() * (clock.tick - 1)))
end]]
local IN_INIT = { "self.built = 0", "self.built = size()" }

local function save(...)
  local text = WATCHER
  for _, edit in ipairs({ ... }) do text = text:gsub(edit[1], edit[2]) end
  cli.write("a.lua", cli.scene(text))
end

local function open(...)
  local window = desktop.open({ "a.lua", ... })
  window:await_size(500 + desktop.SIDE_WIDTH, 300 + desktop.BAR_HEIGHT)
  return window
end

local function await_report(window, expected)
  cli.eventually(function()
    window:key("x")
    return window:await("^size.*")
  end, expected)
end

local function slide_to_middle(window)
  window:click(500 + desktop.SIDE_WIDTH // 2, 40)
end

cli.test("an edited default shows until the slider is moved, which a restart keeps", function()
  save()
  local window <close> = open()
  await_report(window, "size 3 built 0 steady true")
  save({ '"size", 3', '"size", 4' })
  await_report(window, "size 4 built 0 steady false")
  slide_to_middle(window)
  await_report(window, "size 5 built 0 steady false")
  save({ '"size", 3', '"size", 9' }, { "built %%d", "made %%d" })
  await_report(window, "size 5 made 0 steady false")
  window:key("r")
  await_report(window, "size 5 made 0 steady true")
end)

cli.test("a slider that the set-up read replays the run with its value", function()
  save(IN_INIT)
  local window <close> = open("--set=size=8")
  await_report(window, "size 8 built 8 steady true")
  slide_to_middle(window)
  await_report(window, "size 5 built 5 steady true")
end)

cli.test("a moved param that an edit brings into the set-up holds from the start", function()
  save()
  local window <close> = open()
  slide_to_middle(window)
  await_report(window, "size 5 built 0 steady false")
  save(IN_INIT)
  await_report(window, "size 5 built 5 steady true")
end)

cli.test("an edited range shows, even if only an init reads the param", function()
  local only_init = { "%+ size%(%)", "+ self.built" }
  save(IN_INIT, only_init, { "size%(%), self", "0, self" })
  local window <close> = open()
  save(IN_INIT, only_init, { "size%(%), self", "1, self" }, { "max = 10", "max = 20" },
    { "== size%(%)", "== self.built" })
  await_report(window, "size 1 built 3 steady true")
  slide_to_middle(window)
  await_report(window, "size 1 built 10 steady true")
end)

cli.test("arrows and the highlight come and go while paused, and stay out of pictures", function()
  cli.write("a.lua", cli.scene [[
    window.size, window.background = V(500, 300), "black"
    function App:init()
      self.world = World({ gravity = V(0, 1) })
      self.ball = Body(self.world, { radius = 10, color = "blue" })
    end
    function App:update()
      self.ball.location, self.ball.velocity = V(98.5, 100.5), V(2, -1)
      self.world:step(1)
      if clock.tick == 2 then print("ready") end
    end]])
  local window <close> = desktop.open({ "a.lua", "--screenshot=a.png" })
  local function await_mark(x, y, expected)
    cli.eventually(function() return window:pixel(x, y) ~= "#000000" end, expected)
  end
  window:await("^ready$")
  window:key("F5")
  for _, shown in ipairs({ true, false, true }) do
    window:key("F3")
    await_mark(125, 100, shown)
    await_mark(100, 125, shown)
  end
  window:point(100, 100)
  await_mark(87, 100, true)
  cli.equal(window:quit(), 0)
  for _, place in ipairs({ { 125, 100 }, { 100, 125 }, { 87, 100 } }) do
    cli.equal(cli.pixel("a.png", table.unpack(place)), "#000000")
  end
end)

cli.finish()
