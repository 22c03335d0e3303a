-- `moonpool pack`. The packed file goes into a folder of its own, away from the modules.
local cli = require "cli"
local desktop = require "desktop"

local PACKED = "away/packed.lua"

local function pack(scene, ...)
  cli.ask("mkdir", "-p", "away")
  return { "pack", scene, "-o", PACKED, ... }
end

local function output_of(scene)
  return cli.succeeds({ scene, "--headless", "--ticks=3", "--seed=7" })
end

local function check_alike(scene, expected)
  cli.equal(cli.succeeds(pack(scene)), "")
  cli.equal(output_of(PACKED), output_of(scene))
  if expected then cli.equal(output_of(PACKED), expected) end
end

local function line_with(text)
  local before = cli.read(PACKED):sub(1, (cli.read(PACKED):find(text, 1, true)))
  return select(2, before:gsub("\n", "")) + 1
end

cli.test("modules stay lazy, run once, and keep their own classes and locals", function()
  local part = [[
    local Part = class("Part")
    function Part:name() return %q end
    print("loading", ..., random(), secret, {})
    local secret = 1
    return Part]]
  cli.write("left.lua", part:format("left"))
  cli.write("parts/right/init.lua", part:format("right"))
  cli.write("late.lua", 'print("late", clock.tick) return require("parts.deep")')
  cli.write("parts/deep.lua", "return 42 -- no line break")
  cli.write("a.lua", cli.scene [==[
    local Left, Right = require "left", require 'parts.right'
    print(Left():name(), Right():name(), Left == Right, Left == require [[left]])
    print(Left == require "./left", class("Part") == Left)
    function App:update() if clock.tick > 1 then print(require("late")) end end]==])
  check_alike("a.lua")
  cli.contains(output_of(PACKED), "left\tright\tfalse\ttrue\n", "late\t2\n42\n42\n")
  cli.ask("lua5.4", "-e", ("assert(loadfile %q)"):format(PACKED))
end)

cli.test("only real requires of the author's files are followed", function()
  cli.write("unused.lua", "return 'PRIVATE'")
  cli.write("used.lua", "return 'here'")
  cli.write("a.lua", cli.scene [====[
    -- require "unused"
    --[==[ ]] require "unused"
    require "missing" ]==]
    local words = { 'require "unused"', "\" require 'unused'", [=[ ]] require "unused" ]=] }
    local t = { require = function() end, my_require = print }
    t.require "unused" t:require("unused")
    local wire, text = require "wire", require "string"
    function App:update() print(#words, "\\" .. require --[[ why not ]] "used") end]====])
  check_alike("a.lua", ("3\t\\here\n"):rep(3))
  cli.equal(select(2, cli.read(PACKED):gsub("packed from", "")), 1)
end)

cli.test("a file of the author's that shadows a built-in module is packed", function()
  cli.write("wire.lua", "return 'mine'")
  cli.write("a.lua", 'print((require "wire"))')
  check_alike("a.lua", "mine\n")
end)

cli.test("computed names are packed if they load, and their line is reported", function()
  for level = 0, 2 do cli.write(("level%d.lua"):format(level), "return " .. level) end
  cli.write("a.lua", cli.scene [[
    function App:init() print(require("level" .. clock.tick)) end
    App.update = App.init]])
  cli.fails(pack("a.lua"), 0, "a.lua:1: warning: this require's name is computed")
  cli.equal(cli.succeeds({ PACKED, "--headless", "--ticks=0" }), "0\n")
  cli.fails({ PACKED, "--headless", "--ticks=1" }, 1, "cannot require 'level1'")
  cli.fails(pack("a.lua", "--ticks=2"), 0, "warning")
  cli.fails({ "pack", PACKED, "-o", "away/again.lua" }, 0, "warning")
  cli.equal(cli.succeeds({ "away/again.lua", "--headless", "--ticks=2" }), "0\n1\n2\n")
end)

cli.test("a module that the scene can do without is only a warning", function()
  cli.write("extra.lua", "return 1")
  cli.write("a.lua", cli.scene [[
    pcall(function() require "absent" end)
    function App:update() print((pcall(require, "extra")), (pcall(require, "gone"))) end]])
  cli.fails(pack("a.lua"), 0, "a.lua:1: warning: not packed", "a.lua:2: warning: not packed")
  cli.equal(output_of(PACKED), ("true\tfalse\n"):rep(3))
end)

cli.test("byte-order marks, #! lines and any line breaks", function()
  cli.write("m.lua", "\xef\xbb\xbf#!/bin/false\r\nreturn [[a\r\nb\rc]]\r\n")
  cli.write("empty.lua", "")
  cli.write("a.lua", '\xef\xbb\xbf#!/usr/bin/env moonpool\r\nprint(require "m", require "empty")')
  check_alike("a.lua", "a\nb\nc\ttrue\n")
  assert(not cli.read(PACKED):find("[\r\xef#]"))
  cli.write(PACKED, "\xef\xbb\xbf" .. cli.read(PACKED):gsub("\n", "\r\n"))
  cli.equal(output_of(PACKED), "a\nb\nc\ttrue\n")
end)

cli.test("errors give the lines of the packed file", function()
  cli.write("first.lua", "\n\nreturn 1")
  cli.write("m.lua", '\nreturn function()\n  error("boom")\nend')
  cli.write("a.lua", cli.scene 'require "first"\nfunction App:update() require "m"() end')
  cli.succeeds(pack("a.lua"))
  for _, line_break in ipairs({ "\n", "\r\n" }) do
    cli.write("away/b.lua", (cli.read(PACKED):gsub("\n", line_break)))
    cli.fails({ "away/b.lua", "--headless" }, 1,
      ('away/b.lua:%d: boom\n    error("boom")\n'):format(line_with("boom")),
      ("  away/b.lua:%d: in 'update'"):format(line_with("App:update")))
  end
  cli.write("away/b.lua", (cli.read(PACKED):gsub("return 1", "return = 1")))
  cli.fails({ "away/b.lua", "--headless" }, 1, ("away/b.lua:%d: "):format(line_with("return 1")))
  cli.write("away/b.lua", (cli.read(PACKED):gsub('end %-%- of packed module "m"', "end")))
  cli.fails({ "away/b.lua", "--headless" }, 1, "line " .. line_with('preload["m"]'), "last line")
end)

cli.test("packing again changes nothing, and takes in new modules", function()
  cli.write("m.lua", "return 1\n")
  cli.write("a.lua", '\nprint((require "m"))\n')
  cli.succeeds(pack("a.lua"))
  cli.write("away/m.lua", "return 'not this one'")
  cli.succeeds({ "pack", PACKED, "-o", "again.lua" })
  cli.equal(cli.read("again.lua"), cli.read(PACKED))
  cli.write("away/new.lua", "return 2")
  cli.write(PACKED, cli.read(PACKED) .. 'print((require "new"))')
  cli.succeeds({ "pack", PACKED, "-o", "again.lua" })
  cli.equal(output_of("again.lua"), "1\n2\n")
end)

cli.test("a string that looks like a packed module is only a string", function()
  local opening = 'package.preload["m"] = function(...) -- packed from m.lua\n'
  cli.write("m.lua", "return [[\n" .. opening .. "]]")
  cli.write("a.lua", 'print(require "m" == [[\n' .. opening .. "]])")
  check_alike("a.lua", "true\n")
  cli.write("m.lua", 'return [[\nend -- of packed module "m"\n]]')
  cli.fails(pack("a.lua"), 1, "cannot pack module 'm'")
end)

cli.test("a bundled scene packs", function()
  cli.succeeds(pack("two_balls_wires"))
  for name, scene in pairs({ ["a.csv"] = "two_balls_wires", ["b.csv"] = PACKED }) do
    cli.succeeds({ scene, "--headless", "--ticks=50", "--csv", name })
  end
  cli.equal(cli.read("b.csv"), cli.read("a.csv"))
end)

cli.test("what require cannot load fails, and the old file stays", function()
  cli.write("secret.lua", "return 'PRIVATE'")
  cli.write("scene/a.lua", "")
  cli.ask("ln", "-s", "../secret.lua", "scene/link.lua")
  cli.write(PACKED, "old")
  for _, name in ipairs({ "missing", "link", "../secret", cli.path("secret") }) do
    cli.write("scene/a.lua", cli.scene(("\nfunction App:update() require %q end"):format(name)))
    cli.fails(pack("scene/a.lua"), 1, "scene/a.lua:2: ", name)
  end
  cli.write("scene/a.lua", cli.scene 'function App:init() error("boom") end')
  cli.fails(pack("scene/a.lua"), 1, "scene/a.lua:1: boom")
  cli.write("scene/a.lua", "")
  cli.fails(pack("scene/a.lua"), 1, "empty")
  cli.equal(cli.read(PACKED), "old")
  cli.equal(cli.ask("ls", "-A", "away"), "packed.lua")
end)

cli.test("no source is overwritten, by any name, and a failed write is reported", function()
  cli.write("m.lua", "return 1")
  cli.write("a.lua", 'require "m"')
  cli.ask("ln", "-s", "m.lua", "link.lua")
  for _, target in ipairs({ "a.lua", "./m.lua", "link.lua" }) do
    cli.fails({ "pack", "a.lua", "-o", target }, 1, "one of the scene's own files")
  end
  cli.equal(cli.read("a.lua") .. cli.read("m.lua"), 'require "m"return 1')
  cli.fails({ "pack", "a.lua", "-o", "nowhere/b.lua" }, 1, "cannot write nowhere/b.lua")
  cli.fails({ "pack", "a.lua", "-o", "/dev/full" }, 1, "No space left")
end)

cli.test("wrong command lines", function()
  cli.fails({ "pack", "gas" }, 2, "-o FILE")
  cli.fails({ "pack", "-o", "b.lua" }, 2, "name a scene")
  cli.fails({ "pack", "gas", "pile", "-o", "b.lua" }, 2, "too many")
  cli.fails({ "pack", "gas", "-o", "b.lua", "--csv", "b.csv" }, 2, "pack writes only")
  cli.fails({ "pack", "gas", "-o", "b.lua", "--set", "sped=1" }, 2, "speed")
  cli.fails({ "gas", "-o", "b.lua" }, 2, "-o goes with pack")
  cli.equal(cli.read("b.lua"), nil)
end)

cli.test("the packed file can be edited while it runs", function()
  local counter = [[
    local count = %d
    local Counter = class("Counter")
    function Counter:next() count = count + 1 return %q .. count end
    return Counter]]
  cli.write("early.lua", counter:format(0, "early"))
  cli.write("late.lua", counter:format(10, "late"))
  cli.write("a.lua", cli.scene [[
    function App:init() self.counter = require "early"() end
    function App:button_down() print("counts", self.counter:next(), require "late"():next()) end
    function App:draw() draw.circle(V(30, 30), 20, "red") end]])
  cli.succeeds(pack("a.lua"))
  local window <close> = desktop.open({ PACKED })
  window:await_pixel(30, 30, "#ff0000")
  window:key("a")
  cli.equal(window:await("^counts\t(.*)"), "early1\tlate11")
  local edited = cli.read(PACKED):gsub('return "(%l+)"', '\nreturn "new %1"')
  cli.write(PACKED, (edited:gsub('"red"', '"lime"')))
  window:await_pixel(30, 30, "#00ff00")
  window:key("a")
  cli.equal(window:await("^counts\t(.*)"), "new early2\tnew late12")
  cli.equal(window:quit(), 0)
end)

cli.finish()
