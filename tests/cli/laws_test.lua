-- Compiled force laws against the interpreter, and what --profile says of them.
local cli = require "cli"
local shell = require "shell"

local laws = shell.ask({ "realpath", "laws" })

local function profile(script, ...)
  local result = cli.run({ script, "--headless", "--profile", "--timeout", "300", ... })
  assert(result.status == 0, result.err)
  return result.err
end

cli.test("random laws give the interpreter's bits, and most are compiled", function()
  local summary = profile(laws .. "/random.lua", "--seed", "7")
  local compiled, steps = summary:match("generated:%d+ was compiled in (%d+) of (%d+) steps")
  assert(tonumber(steps) > 1200 and compiled / steps > 0.95, summary)
  assert(summary:find("twins.lua:%d+ was compiled in 0 of"), summary)
end)

cli.test("each kind of law is compiled, or its line and reason are named", function()
  local summary, count = profile(laws .. "/cases.lua"), 0
  for name, compiled in summary:gmatch("force at (%l+)_[%w_]+:%d+ was compiled in (%d+)") do
    cli.equal(compiled, name == "yes" and "2" or "0")
    count = count + 1
  end
  cli.equal(count, 23)
  cli.contains(summary, "no_random:2: it calls 'random'", "no_own:2: the body's 'charge'",
    "no_write:2: it assigns to 'last'", "no_loop:2: the length of a loop depends on the body",
    "no_zero:2: it normalizes the zero vector", "no_hidden:1: rawset")
end)

cli.test("a param that no body reaches is not declared", function()
  cli.fails({ laws .. "/cases.lua", "--headless", "--set", "never=2" }, 2, "never")
end)

cli.test("the summary adds up the ticks", function()
  local summary = profile("force_law", "--ticks", "5")
  cli.contains(summary, "Profile of 5 ticks", "\nLua ", "\nEngine ", "\nDrawing ", "was compiled")
  assert(not summary:find("body by body"), summary)
end)

cli.finish()
