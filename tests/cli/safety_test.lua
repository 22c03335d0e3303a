-- What docs/safety.md promises. The filter's own rules are tested in tests/script.
local cli = require "cli"
local desktop = require "desktop"
local shell = require "shell"

local proc = shell.proc

local STUCK = "print('stuck') while true do end"

local function await_end(id)
  cli.eventually(function() return proc(id, "status"):match("State:%s+[^Z%s]") end, nil)
end

local function ends(code, options, ...)
  cli.write("a.lua", cli.scene("function App:draw() " .. code .. " end"))
  local arguments = { "a.lua", "--headless", "--ticks", 1, table.unpack(options) }
  arguments.output = "/dev/null"
  return cli.fails(arguments, 1, ...)
end

local function has_no_controls(text)
  local control = text:find("[\0-\8\11-\31\127]") or text:find("\xc2[\x80-\x9f]")
  assert(utf8.len(text) and not control, ("%q"):format(text))
end

-- The process

if not os.getenv("MOONPOOL_SANITIZED") then
  cli.test("every thread is filtered, and nothing is inherited", function()
    cli.write("a.lua", STUCK)
    local command = cli.command({ "a.lua", "--headless", "--threads", 4, "--timeout", 0,
      script = 'exec "$@" 5<a.lua 9>open' })
    command.environment = { SECRET = "x", LD_LIBRARY_PATH = cli.path("") }
    local process <close> = shell.start(command)
    process:await("^stuck$")
    local host = process:program_id()
    local id = shell.children(host)[1]
    local inherited, threads = tonumber(proc(host, "status"):match("Seccomp_filters:%s+(%d+)")), 0
    for thread in cli.ask("ls", "/proc/" .. id .. "/task"):gmatch("%d+") do
      cli.contains(proc(thread, "status"), "NoNewPrivs:\t1", "Seccomp:\t2",
        "Seccomp_filters:\t" .. inherited + 1)
      threads = threads + 1
    end
    cli.equal(threads, 4)
    local open = cli.ask("find", "/proc/" .. id .. "/fd", "-type", "l", "-printf", "%f %l,")
    cli.equal(open:gsub(":%[%d+%]", ""), "0 /dev/null,1 /dev/null,2 /dev/null,3 socket,")
    cli.equal(proc(id, "environ"), "LD_LIBRARY_PATH=" .. cli.path("") .. "\0")
    assert(proc(id, "limits"):find("Max core file size%s+0%s+0"))
  end)
end

cli.test("a confined scene survives Ctrl+Z, and sorts, grows and frees on many threads", function()
  cli.write("a.lua", cli.scene [[
    function App:init()
      local keys = {}
      for _ = 1, 5000 do keys[{}] = ("x"):rep(5000) end
      for _ in pairs(keys) do end
      self.world = World()
      self.world:spawn(1e5, function() return { velocity = V.one, solid = false } end)
    end
    function App:draw() collectgarbage() print("tick") end]])
  local process <close> = shell.start(cli.command({ "a.lua", "--headless", "--threads", 8 }))
  process:await("^tick$")
  local id = shell.children(process:program_id())[1]
  assert(shell.signal("STOP", id))
  assert(shell.signal("CONT", id))
  process:signal("INT")
  cli.equal(process:finish(), 130)
  cli.equal(process.output:gsub("tick\n", ""), "")
end)

cli.test("a host that dies takes a busy scene with it", function()
  cli.write("a.lua", STUCK)
  for _, name in ipairs({ "KILL", "HUP", "TERM" }) do
    for _, trust in ipairs({ "--headless", "--trust" }) do
      local process <close> = shell.start(cli.command({ "a.lua", "--headless", trust }))
      process:await("^stuck$")
      local host = process:program_id()
      local id = assert(shell.children(host)[1])
      assert(shell.signal(name, host))
      await_end(id)
    end
  end
end)

cli.test("a host that is killed during a replay leaves neither process", function()
  local text = "function App:init() self.n = %d end "
    .. "function App:update() print('ran') while self.n == 2 do end end"
  cli.write("a.lua", cli.scene(text:format(1)))
  local window <close> = desktop.open({ "a.lua", "--timeout", 0 })
  window:await("^ran$")
  cli.write("a.lua", cli.scene(text:format(2)))
  local host = window.process:program_id()
  local ids
  cli.eventually(function()
    ids = shell.children(host)
    return #ids == 2 and tonumber(proc(ids[2], "stat"):match("%) %S+" .. (" %S+"):rep(10)
      .. " (%d+)") or 0) > 20 -- hundredths of a second at work, so it is in the loop
  end, true)
  assert(shell.signal("KILL", host))
  for _, id in ipairs(ids) do await_end(id) end
end)

-- Lua

cli.test("reaching outside names --trust", function()
  for _, code in ipairs({ "io.open('a')", "os.exit()", "local os = os os.exit()", "_G.io.read()",
    "require 'os'", "dofile('a')", "loadfile('a')", "debug.sethook()", "package.loadlib()",
    "string.dump(print)", "warn('a')", "coroutine.wrap(function() io.read() end)()" }) do
    ends(code, {}, "a.lua:1: ", "--trust")
  end
end)

cli.test("require stays in the folder, and does not tell what is outside", function()
  cli.write("secret.lua", "return 'leaked'")
  cli.write("game2/secret.lua", "return 'leaked'")
  cli.write("game/own.lua", "return 'own'")
  cli.write("game/a.lua", [[
    local function why(name)
      local loaded, problem = pcall(require, name)
      assert(not loaded, name)
      return (problem:gsub("^.-:%d+: ", ""):gsub("secret", "absent"))
    end
    for _, way in ipairs(require "ways") do
      assert(why(way .. "secret") == why(way .. "absent"), way)
    end
    print(why "secret", why "zero", why "pipe", why "folder", require "inner")]])
  local outside = cli.path("")
  local ways = "return { '', '../', '..', 'x/../../', 'up/', 'beside.', %q, %q, %q }"
  cli.write("game/ways.lua", ways:format(outside, "." .. outside, "./" .. outside))
  for link, target in pairs({ up = "..", beside = "../game2", ["secret.lua"] = "../secret.lua",
    ["absent.lua"] = "../absent.lua", ["zero.lua"] = "/dev/zero",
    ["inner.lua"] = cli.path("game/own.lua") }) do
    cli.ask("ln", "-s", target, "game/" .. link)
  end
  cli.ask("mkfifo", "game/pipe.lua")
  cli.ask("mkdir", "game/folder.lua")
  cli.contains(cli.succeeds({ "a.lua", "--headless", folder = "game" }),
    "'zero': a link is broken or leads out", "pipe.lua: this is not a regular file",
    "folder.lua: this is a folder", "\town\n")
  cli.fails({ "game/pipe.lua", "--headless" }, 1, "not a regular file")
  cli.fails({ "/dev/zero", "--headless" }, 1, "not a regular file")
end)

cli.test("the host reads only so much for a scene", function()
  cli.ask("truncate", "-s", "1T", "huge.lua")
  ends("require 'huge'", {}, "huge.lua", "limit of 32 MB")
  cli.write("parts/big.lua", "--" .. ("x"):rep(12 << 20))
  ends("for i = 1, 3 do require('parts' .. ('/'):rep(i) .. 'big') end", {}, "limit of 32 MB")
  ends("require(('x'):rep(1e6))", {}, "limit of 400 bytes")
  ends("for i = 1, 4096 do pcall(require, 'm' .. i) end require 'last'", {}, "4096 modules")
end)

-- Runaways

cli.test("what never ends meets the time limit", function()
  for _, code in ipairs({
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "xpcall(error, function() while true do end end)",
    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    "local _ <close> = setmetatable({}, { __close = function() while true do end end }) error()",
    "local function f() return f() end f()",
    "('a'):rep(99):find(('a*'):rep(30) .. 'b')",
    "table.move({}, 1, 1 << 60, 2)",
    "while true do print() end",
    "while true do draw.circle(V.one, 1) end",
    "while true do self:restart() end",
  }) do
    ends(code, { "--timeout", 0.3 }, "a.lua", "time limit of 0.3 s", "--timeout")
  end
end)

cli.test("what grows for ever meets the memory limit", function()
  for _, code in ipairs({
    "local list = {} while true do list[#list + 1] = {} end",
    "coroutine.wrap(function() local text = 'x' while true do text = text .. text end end)()",
    "local text = ('x'):rep(1 << 30)",
    "local world = World() while true do Body(world) end",
    "World():spawn(1e8, function() return {} end)",
    "local function f() return 1 + f() end f()",
  }) do
    ends(code, { "--memory", 16 }, "a.lua:1: ", "memory limit of 16 MB", "--memory")
  end
end)

cli.test("recursion is an error, never a crash", function()
  for _, code in ipairs({
    "local function f() return 1 + f() end f()",
    "local function f() ('a'):gsub('.', f) end f()",
    "local function f() table.sort({ 1, 2 }, f) end f()",
    "local function f() coroutine.wrap(f)() end f()",
    "print(setmetatable({}, { __tostring = tostring }))",
    "local Echo = class('Echo', Body) function Echo:draw() self.world:draw() end "
    .. "Echo(World()):draw()",
    "local last = coroutine.create(print) for _ = 1, 5e4 do local before = last "
    .. "last = coroutine.create(function() local _ <close> = setmetatable({}, { __close = "
    .. "function() assert(coroutine.close(before)) end }) coroutine.yield() end) "
    .. "coroutine.resume(last) end assert(coroutine.close(last))",
  }) do
    assert(#ends(code, {}, "a.lua:1: ", "stack overflow", "past the limit of").err < 10000)
  end
end)

cli.test("the default memory limit is the one in the help", function()
  cli.contains(cli.succeeds({ "--help" }), "memory (2048)")
  ends("local text = ('x'):rep((1 << 31) - 1)", {}, "memory limit of 2048 MB")
end)

cli.test("running out of memory names the line and its callers", function()
  cli.write("a.lua", [[
    pcall(string.rep, "x", 1 << 30)
    local function hoard(list)
      while true do list[#list + 1] = 1 end
    end
    hoard({})]])
  cli.fails({ "a.lua", "--headless", "--memory", 16 }, 1, "a.lua:3: the scene has used its memory",
    "a.lua:3: in 'hoard'", "a.lua:5: in the file itself")
end)

cli.test("each kind of recursion names its own limit, and a scene's own words stay", function()
  ends("local function f() return 1 + f() end f()", {}, "limit of a million values")
  ends("local function f() ('a'):gsub('.', f) end f()", {}, "limit of 200 calls")
  ends("error('stack overflow')", {}, "a.lua:1: stack overflow\n")
end)

cli.test("floods of output name their limit", function()
  ends("local line = ('x'):rep(1e6) while true do print(line) end", {}, "printing", "64 MB")
  ends("while true do plot(('x'):rep(200), 1) end", {}, "plotting", "64 MB")
  ends("for i = 1, 1e9 do plot('s' .. i, 1) end", {}, "series", "limit of 1024")
  ends("for i = 1, 1e9 do param('p' .. i, 1) end", {}, "limit of 64")
  local picture = { "--screenshot", "a.png" }
  ends("local text = ('x'):rep(1e6) while true do draw.text(text, V.one) end", picture, "256 MB")
  ends("draw.text(('x'):rep(4e7), V.one, { align = 'right' })", picture, "draws too much")
end)

cli.test("endless restarts do not grow the host", function()
  cli.write("a.lua", cli.scene [[
    function App:init() self:restart() end
    function App:draw() print("run") plot("a", 1) end]])
  local environment = { ASAN_OPTIONS = "quarantine_size_mb=0:thread_local_quarantine_size_kb=0" }
  local process <close> = shell.start(cli.command({ "a.lua", "--headless", "--csv", "a.csv",
    environment = environment }))
  local function kilobytes_after(runs)
    for _ = 1, runs do process:await("^run$") end
    return tonumber(proc(process:program_id(), "status"):match("RssAnon:%s+(%d+)"))
  end
  local before = kilobytes_after(20)
  assert(kilobytes_after(150) - before < 256)
end)

-- A trusted scene can write on the connection, as one that had broken out of Lua could.
cli.test("the host outlasts a process that breaks the protocol", function()
  local NEED, ERROR, DONE = 9, 11, 13
  local function message(kind, text) return string.pack("=I4s4", kind, text) end
  cli.write("big.lua", "--" .. ("x"):rep(8 << 20))
  cli.write("a.lua", "os.execute('cat bytes >&3') while true do end")
  for bytes, expected in pairs({
    [message(NEED, "big"):rep(5000)] = "ended (Killed)",
    [string.pack("=I4I4", ERROR, 1 << 31)] = "ended (Killed)",
    [message(99, "")] = "ended (Killed)",
    [message(DONE, "short")] = "the scene failed",
    [message(ERROR, "\27") .. message(DONE, "")] = "malformed",
    [message(ERROR, ("\27"):rep(9999)) .. message(DONE, "")] = "\\x1B",
  }) do
    cli.write("bytes", bytes)
    has_no_controls(cli.fails({ "a.lua", "--headless", "--trust" }, 1, expected).err)
  end
end)

-- Text

local NASTY, SPELT = [["a\27[2J\r\a\127\u{9b}"]], [[a\x1B[2J\x0D\x07\x7F\xC2\x9B]]

cli.test("print spells out control characters, and only those", function()
  cli.write("a.lua", "print(" .. NASTY .. [[, "\0\xff\n雨") print(("雨"):rep(1e5))]])
  cli.equal(cli.succeeds({ "a.lua", "--headless" }),
    SPELT .. "\t\\x00\\xFF\n雨\n" .. ("雨"):rep(1e5) .. "\n")
  cli.write("a.lua", [[print("\27[1m")]])
  cli.equal(cli.succeeds({ "a.lua", "--headless", "--trust" }), "\27[1m\n")
end)

cli.test("no message or table holds a raw control character", function()
  for _, code in ipairs({ "error(@)", "require(@)", "Body(World(), { [@] = 1 })", "_G[@]()",
    "load('error()', '@' .. @)()", "class(@)().x()  error(@)", "param(@, 1) param(@, true)",
    "error() -- a\27[2J" }) do
    local message = ends(code:gsub("([^'])@", function(before) return before .. NASTY end), {}).err
    has_no_controls(message)
  end
  cli.write("a.lua", ("pcall(param, %s, 1) plot(%s, 1)"):format(NASTY, NASTY))
  has_no_controls(cli.fails({ "a.lua", "--headless", "--set", "other=1" }, 2, "never asked").err)
  cli.succeeds({ "a.lua", "--headless", "--csv", "a.csv" })
  cli.equal(cli.read("a.csv"), "tick,time," .. SPELT .. "\n0,0,1\n")
  has_no_controls(cli.fails({ "b\27.lua", "--headless" }, 1, "b\\x1B.lua: ").err)
  cli.write("b\27.lua", "\27[2J")
  has_no_controls(cli.fails({ "b\27.lua", "--headless" }, 1, "starts with an escape character").err)
end)

cli.test("a window's title is spelt out too", function()
  cli.write("a.lua", cli.scene("window.title = " .. NASTY))
  local window <close> = desktop.open({ "a.lua" })
  cli.eventually(function() return window:title():find(SPELT, 1, true) end, 1)
end)

cli.finish()
