-- Scene files, modules and outputs, as people really save and mistype them.
local cli = require "cli"

-- One message, which starts with the place.
local function refuses(text, place, ...)
  cli.write("a.lua", text)
  local message = cli.fails({ "a.lua", "--headless", "--ticks", 3 }, 1, ...).err
  cli.equal(message:match("^(%S+): "), place)
  assert(not message:find("\n%S") and not message:find("[moonpool]", 1, true), message)
end

cli.test("what is not a scene's text", function()
  cli.fails({ "missing.lua", "--headless" }, 1, "missing.lua: ", "no such file")
  cli.write("folder/a.lua", "")
  cli.fails({ "folder", "--headless" }, 1, "folder: ", "a folder")
  refuses("", "a.lua", "empty")
  refuses("\xef\xbb\xbf \r\n", "a.lua", "empty")
  refuses("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.lua", "binary")
  refuses(string.dump(function() end), "a.lua", "compiled")
  refuses("\xff\xfe" .. ("print(1)"):gsub(".", "%0\0"), "a.lua", "UTF-16", "UTF-8")
  refuses("\xfe\xff" .. ("print(1)"):gsub(".", "\0%0"), "a.lua", "UTF-16", "UTF-8")
  refuses(("print(1)"):gsub(".", "%0\0"), "a.lua", "UTF-16")
end)

cli.test("a file that does not return its scene", function()
  refuses('local App = class("App", Scene)', "a.lua", "return App")
  refuses('local App = class("App", Scene) return App()', "a.lua", "return App")
  refuses('return class("App")', "a.lua", 'class("App", Scene)')
  refuses("return 3", "a.lua", "subclass of Scene")
  cli.write("a.lua", "print(1)")
  cli.fails({ "a.lua", "--headless", "--screenshot", "a.png" }, 1, "subclass of Scene")
end)

cli.test("a mistake is reported with its line and source text", function()
  local mistakes = {
    { "world.step(1)", "world:step" },
    { "Body(world, { raduis = 1 })", "'raduis'", "'radius'" },
    { "body.velocity = V(0 / 0, 0)", "velocity", "NaN" },
    { "body:remove() print(body.location)", "removed" },
    { "self.restart()", "self:restart" },
    { "local x = = 1", "near '='" },
    { "error({})", "table" },
    { "error('plain', 0)", "plain" },
    { "local function f() return 1 + f() end f()", "stack overflow" },
    { "coroutine.wrap(function() error('inside') end)()", "inside" },
    { "Zone(world, { drag_coefficient = 9 }) body.velocity = V.one world:step(1)", "max_speed" },
  }
  for _, mistake in ipairs(mistakes) do
    local text = "function App:update()\nlocal world = World()\nlocal body = Body(world)\n%s\nend"
    refuses(cli.scene(text:format(mistake[1])), "a.lua:4", table.unpack(mistake))
  end
end)

cli.test("characters pasted from a document are explained", function()
  local pasted = { "print(“hi”)", "local\u{a0}x = 1", "x\u{3000}= 1", "x = 2 − 1", "café = 1" }
  for _, code in ipairs(pasted) do
    refuses("-- “fine”\n" .. code, "a.lua:2", "only ASCII", "curly quote")
  end
end)

cli.test("a scene that is not found gets a suggestion", function()
  cli.write("pool.lua", "print(1)")
  cli.fails({ "pool", "--headless" }, 1, "no such file", "did you mean 'pool.lua'?")
  cli.fails({ "drag-and-boost", "--headless" }, 1, "did you mean 'drag_and_boost'?")
end)

cli.test("an output that cannot be written is refused before the run", function()
  cli.write("a.lua", cli.scene "print('ran')")
  cli.write("folder.png/file", "")
  for _, path in ipairs({ "missing/a.png", "folder.png", "a.lua/a.png" }) do
    local arguments = { "a.lua", "--headless", "--ticks", 1, "--screenshot", path }
    cli.equal(cli.fails(arguments, 1, "cannot write " .. path).out, "")
  end
  cli.fails({ "a.lua", "--headless", "--ticks", 1, output = "/dev/full" }, 1, "standard output")
end)

cli.test("a failed run leaves the old picture and no litter", function()
  cli.write("a.lua", cli.scene "function App:update() assert(clock.tick < 2) end")
  cli.write("a.png", "old")
  cli.fails({ "a.lua", "--headless", "--screenshot", "a.png" }, 1, "a.lua:1:")
  cli.equal(cli.read("a.png"), "old")
  cli.equal(cli.ask("ls", "-A"), "a.lua\na.png")
end)

cli.test("a byte-order mark, any line ending and #! keep the line numbers", function()
  for _, start in ipairs({ "", "\xef\xbb\xbf", "#!/usr/bin/env moonpool", "\xef\xbb\xbf#!x" }) do
    for _, ending in ipairs({ "\n", "\r\n", "\r" }) do
      cli.write("a.lua", table.concat({ start, "print('雨')", "error('here')", "" }, ending))
      local result = cli.fails({ "a.lua", "--headless" }, 1, "a.lua:3: here\n    error('here')\n")
      cli.equal(result.out, "雨\n")
    end
  end
end)

cli.test("a file in another encoding runs, with a warning at its first such line", function()
  cli.write("part.lua", "-- 雨\r\n\r\n-- caf\xe9\r\nreturn '\xe9'")
  cli.write("a.lua", "print(#require 'part')")
  local result = cli.run({ "a.lua", "--headless" })
  cli.equal(result.status .. " " .. result.out, "0 1\n")
  cli.equal(result.err, "part.lua:3: warning: this line is not UTF-8; save the file as UTF-8\n")
  -- In Shift JIS the second byte of a character can be a backslash.
  cli.write("a.lua", '\nprint("\x95\x5c\x8e\xa6")')
  cli.fails({ "a.lua", "--headless" }, 1, "a.lua:2: warning: this line is not UTF-8", "escape")
end)

cli.test("standard streams that are closed are harmless, and reach no export", function()
  cli.write("a.lua", cli.scene [[function App:update()
    plot("a", 1)
    if param("say", false) then print(0) end
  end]])
  local function closed(...)
    return cli.run({ script = '"$@" <&- >&- 2>&-', "a.lua", "--headless", "--ticks", 1, "--csv",
      "a.csv", ... }).status
  end
  cli.equal(closed("--set", "say=true"), 1)
  cli.equal(closed("--trust"), 0)
  cli.equal(cli.read("a.csv"), "tick,time,a\n1,0.016666666666666666,1\n")
end)

cli.test("a system with no font is told once that text is left out", function()
  cli.write("fonts.conf", "<fontconfig></fontconfig>")
  cli.write("a.lua", cli.scene "function App:draw() draw.note('text') end")
  local result = cli.run({ "a.lua", "--headless", "--ticks", 2, "--screenshot", "a.png", "--record",
    "a.gif", environment = { FONTCONFIG_FILE = cli.path("fonts.conf") } })
  cli.equal(result.status, 0)
  assert(result.err:find("^[^\n]*there is no font[^\n]*\n$"), result.err)
end)

cli.test("Japanese, spaces and long names in paths", function()
  for _, name in ipairs({ "場面 1", "it's 100%s", ("長い名前"):rep(15) }) do
    local path = "実験 ノート/" .. name .. ".lua"
    cli.write("実験 ノート/部品.lua", "\xef\xbb\xbfreturn '水'\r\n")
    cli.write(path, cli.scene "print(require '部品')\nfunction App:update() error('雨') end")
    cli.equal(cli.succeeds({ path, "--headless", "--ticks", 0, "--screenshot", "絵.png" }), "水\n")
    cli.equal(cli.picture_size("絵.png"), "800x600")
    cli.fails({ path, "--headless" }, 1, path .. ":2: 雨\n")
  end
end)

cli.test("require looks beside the scene, once", function()
  cli.write("game/parts/ball.lua", "print('loading') return {}")
  cli.write("game/tools/init.lua", "return require 'parts.ball'")
  cli.write("game/a.lua", "print(require 'parts.ball' == require 'tools')")
  cli.write("parts/ball.lua", "error('the wrong one')")
  cli.equal(cli.succeeds({ "game/a.lua", "--headless" }), "loading\ntrue\n")
  cli.ask("ln", "-s", "game/a.lua", "link.lua")
  cli.equal(cli.succeeds({ "link.lua", "--headless" }), "loading\ntrue\n")
end)

cli.test("mistakes in and about modules", function()
  cli.write("broken.lua", "\nlocal = 1")
  cli.write("failing.lua", "\n\nerror('no')")
  cli.write("circle.lua", "require 'circle'")
  refuses("require 'missing'", "a.lua:1", "missing.lua", "no such file")
  refuses("require 'failing.lua'", "a.lua:1", "leave out the .lua")
  refuses("require 'broken'", "broken.lua:2", "local = 1")
  refuses("require 'failing'", "failing.lua:3", "a.lua:1")
  refuses("require 'circle'", "circle.lua:1", "requires itself")
  refuses("require '../a'", "a.lua:1", "outside")
  cli.write("game/a.lua", "require 'link'")
  cli.ask("ln", "-s", "../failing.lua", "game/link.lua")
  cli.fails({ "game/a.lua", "--headless" }, 1, "out of the scene's folder")
end)

cli.finish()
