-- What a beginner's mistakes are told, and the small helpers that beginners look for.
local cli = require "cli"

local RUN = { "a.lua", "--headless", "--ticks", 1 }

local function write_line(line)
  cli.write("a.lua", cli.scene("function App:init() self.world = World() "
    .. "self.ball = Body(self.world) end\nfunction App:draw()\n" .. line .. "\nend"))
end

cli.test("an error says what to do", function()
  for line, advice in pairs({
    ["x += 1"] = "x = x + 1",
    ['if "&&" != 2 then end'] = "~=",
    ["print(sin(1))"] = "did you mean math.sin?",
    ["self.world:step(dt)"] = "dt is nil",
    ["Body(world)"] = "did you mean self.world?",
    ["self.ball:applyForce(V.one)"] = "did you mean 'apply_force'?",
    ["print(self.ball.position.x)"] = "did you mean 'location'?",
    ["self.score = self.score + 1"] = "set self.score in init",
    ["for _ in {} do end"] = "ipairs(list)",
    ["Zone(self.world, { drag = 1 })"] = "did you mean 'drag_coefficient'?",
    ['draw.path({}, "red", 3)'] = "a style is one argument",
    ["clamp(1, 3, 2)"] = "is above its high end",
    ['plot("a", 1, { color = "rde" })'] = "did you mean 'red'?",
  }) do
    write_line(line)
    cli.fails(RUN, 1, "a.lua:3: ", advice)
  end
end)

cli.test("advice runs none of the author's code", function()
  write_line("local t = setmetatable({}, { __index = function() print(1) end }) t.a()")
  cli.equal(cli.fails(RUN, 1, "field 'a'").out, "1\n")
end)

cli.test("a name that nothing uses gets one warning, if it is close to one of ours", function()
  write_line("self.ball.velocty = V.one\nself:restart()")
  cli.equal(cli.fails({ "a.lua", "--headless", "--ticks", 3 }, 0).err,
    "moonpool: warning: a.lua:3: nothing reads 'velocty'; did you mean 'velocity'?\n")
  cli.write("a.lua", cli.scene("\nfunction App:setup() end"))
  cli.fails(RUN, 0, "a.lua:2: nothing calls 'setup'; did you mean 'init'?")
  cli.write("a.lua", cli.scene("\nfunction App:setup() end\nfunction App:init() self:setup()\n"
    .. "self.draggables = {} end"))
  cli.succeeds(RUN)
end)

cli.test("clamp and blend", function()
  write_line([[print(clamp(-1, 0, 2), clamp(1.5, 0, 2), clamp(3, 0, 2), blend("red", "blue", 0.2),
    blend("red", "blue", 7), blend("tomato", "transparent", 0.5))]])
  cli.equal(cli.succeeds(RUN), "0\t1.5\t2\t#cc0033\t#0000ff\t#ff634780\n")
end)

cli.test("columns have names of their own, and printed text cannot turn a line round", function()
  write_line([[plot("time", 5) print("a\u{202e}b")]])
  local printed = cli.succeeds({ "a.lua", "--headless", "--ticks", 1, "--csv", "a.csv" })
  cli.equal(printed, "a\\xE2\\x80\\xAEb\n")
  cli.contains(cli.read("a.csv"), "tick,time,time (plotted)\n")
end)

cli.finish()
