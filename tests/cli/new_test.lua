-- `moonpool new`.
local cli = require "cli"
local shell = require "shell"

local function tree()
  return cli.ask("sh", "-c", "find . | sort; find . -type f -exec sha256sum {} + | sort")
end

cli.test("the starter runs, and has the definitions and settings beside it", function()
  cli.contains(cli.succeeds({ "new", "pool.lua" }), "moonpool pool.lua\n")
  cli.succeeds({ "pool.lua", "--headless", "--ticks", 60, "--set", "gravity=9", "--csv", "a.csv" })
  cli.contains(cli.read("a.csv"), "tick,time,energy", "\n60,")
  cli.contains(cli.read(".luarc.json"), '"workspace.library": [".moonpool"]')
  cli.ask("diff", "-r", ".moonpool", shell.ask({ "realpath", "../../scripts/types" }))
end)

cli.test("--from copies a bundled scene, and a second scene joins the first", function()
  cli.succeeds({ "new", "first.lua" })
  cli.succeeds({ "new", "second", "--from", "gas" })
  cli.equal(cli.read("second.lua"), shell.read("../../scripts/scenes/gas.lua"))
end)

cli.test("the command that it suggests works for any name", function()
  local names = { "it's a/$new 池/b c.lua", "-x.lua", "%s\\.lua", "list", cli.path("d/e") }
  for _, name in ipairs(names) do
    local suggested = cli.succeeds({ "new", "--", name }):match("\n  (moonpool [^\n]+)")
    cli.ask("sh", "-c", 'PATH=$0:$PATH; ' .. suggested .. " --headless --ticks 1", cli.programs)
    assert(cli.read((name:match("^.*/") or ""):gsub("^/.*", "d/") .. ".luarc.json"))
  end
end)

cli.test("an existing scene, or a link in its place, stops everything", function()
  cli.write("pool.lua", "mine")
  cli.ask("ln", "-s", "elsewhere.lua", "link.lua")
  cli.ask("mkdir", "folder.lua")
  local before = tree()
  for _, name in ipairs({ "pool.lua", "pool", "link.lua", "folder.lua" }) do
    cli.fails({ "new", name }, 1, "already exists")
  end
  cli.equal(tree(), before)
end)

cli.test("the user's settings and definitions are kept, with advice", function()
  for folder, settings in pairs({ a = "a/.luarc.json", b = "b/.luarc.jsonc" }) do
    cli.write(settings, "{}")
    cli.fails({ "new", folder .. "/pool.lua" }, 0, settings, '"workspace.library": [".moonpool"]')
    cli.equal(cli.read(settings), "{}")
  end
  cli.equal(cli.read("b/.luarc.json"), nil)
  cli.write("c/.moonpool/body.lua", "old")
  cli.fails({ "new", "c/pool.lua" }, 0, "c/.moonpool", "not this version's")
  cli.equal(cli.read("c/.moonpool/body.lua"), "old")
  cli.write("d/.moonpool/body.lua", (cli.read("a/.moonpool/body.lua"):gsub("\n", "\r\n")))
  cli.succeeds({ "new", "d/pool.lua" })
end)

cli.test("a failure part of the way leaves nothing", function()
  cli.write(".moonpool", "a file where the folder should go")
  local before = tree()
  cli.fails({ "new", "pool.lua" }, 1, "cannot write .moonpool/")
  -- The limit, in blocks of 512 bytes, lets the scene through and stops a larger definition.
  cli.fails({ "new", "deep/er/pool.lua", script = 'ulimit -f 4; exec "$@"' }, 1,
    "cannot write deep/er/.moonpool/", "too large")
  cli.equal(tree(), before)
end)

cli.test("a wrong command line writes nothing", function()
  local before = tree()
  cli.fails({ "new", "a.lua", "--from", "galpern" }, 2, "'galpern'", "did you mean 'galperin'?")
  cli.fails({ "new" }, 2, "name the file")
  for _, name in ipairs({ "", "a/", ".." }) do cli.fails({ "new", name }, 2, "name of a file") end
  cli.fails({ "new", "a.lua", "gas" }, 2, "'gas'")
  cli.fails({ "new", "a.lua", "--headless" }, 2, "only --from")
  cli.fails({ "gas", "--from", "gas" }, 2, "--from goes with new")
  cli.fails({ "--from", "gas" }, 2, "--from goes with new")
  cli.equal(tree(), before)
end)

cli.finish()
