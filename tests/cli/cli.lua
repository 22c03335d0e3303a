-- The harness of the tests that use Moonpool from outside, as a person does. From this folder:
--   lua5.4 NAME_test.lua PATH/TO/moonpool [part of a test's name]
-- Each test gets an empty folder, to which all paths here are relative.
local shell = require "shell"

local cli = {}

cli.program = shell.ask({ "realpath", (assert(arg[1], "name the moonpool program to test")) })
cli.programs = cli.program:match("^(.*)/") -- its folder

local folder, failures = nil, 0

function cli.test(name, body)
  if arg[2] and not name:find(arg[2], 1, true) then return end
  folder = shell.ask({ "mktemp", "-d" })
  local passed, problem = xpcall(body, debug.traceback)
  shell.ask({ "rm", "-rf", folder })
  print(passed and "ok " .. name or ("FAILED %s\n%s"):format(name, problem))
  failures = failures + (passed and 0 or 1)
end

-- The last line of every test file.
function cli.finish()
  os.exit(failures == 0, true)
end

-- Files

function cli.path(name)
  return folder .. "/" .. name
end

function cli.read(name)
  return shell.read(cli.path(name))
end

function cli.write(name, text)
  if name:find("/") then shell.ask({ "mkdir", "-p", cli.path(name):match("^(.*)/") }) end
  local file <close> = assert(io.open(cli.path(name), "wb"))
  assert(file:write(text))
end

-- Saves as many editors do: to a new file, which then takes the old one's name.
function cli.write_by_rename(name, text)
  cli.write(name .. "~", text)
  assert(os.rename(cli.path(name .. "~"), cli.path(name)))
end

-- The text of a scene around the methods of its class App, whose lines keep their numbers.
function cli.scene(methods)
  return 'local App = class("App", Scene) ' .. methods .. "\nreturn App\n"
end

-- Programs

-- Runs another program in the test's folder, and returns what it prints.
function cli.ask(...)
  return shell.ask({ folder = folder, ... })
end

-- The command that runs Moonpool. `arguments` may have the named fields of any command, and a
-- `script` for sh, in which "$@" is Moonpool with its arguments.
function cli.command(arguments)
  local command = { cli.program, table.unpack(arguments) }
  if arguments.script then
    command = { "sh", "-c", arguments.script, "sh", table.unpack(command) }
  end
  command.folder = cli.path(arguments.folder or "")
  command.environment, command.output = arguments.environment, arguments.output
  return command
end

-- Runs Moonpool with no display, and returns { status, out, err }.
function cli.run(arguments)
  return shell.run(cli.command(arguments))
end

-- Runs Moonpool, which must succeed in silence, and returns what the scene printed.
function cli.succeeds(arguments)
  local result = cli.run(arguments)
  if result.status ~= 0 or result.err ~= "" then
    error(("status %d: %s"):format(result.status, result.err), 2)
  end
  return result.out
end

-- Runs Moonpool, which must end with `status` and a message that holds every text given.
function cli.fails(arguments, status, ...)
  local result = cli.run(arguments)
  if result.status ~= status then
    error(("status %d, expected %d: %s"):format(result.status, status, result.err), 2)
  end
  cli.contains(result.err, ...)
  return result
end

-- Pictures

function cli.picture_size(name)
  return cli.ask("identify", "-format", "%wx%h", name)
end

-- As "#rrggbb".
function cli.pixel(name, x, y)
  local crop = ("1x1+%d+%d"):format(x, y)
  local bytes = cli.ask("convert", name, "-crop", crop, "-depth", "8", "rgba:-")
  return ("#%02x%02x%02x"):format(bytes:byte(1, 3))
end

-- Checks

function cli.equal(actual, expected)
  if actual ~= expected then error(("got %q, expected %q"):format(actual, expected), 2) end
end

function cli.contains(text, ...)
  for _, part in ipairs({ ... }) do
    if not text:find(part, 1, true) then error(("no %q in: %s"):format(part, text), 2) end
  end
end

-- Asks again until `observe` gives what is expected.
function cli.eventually(observe, expected)
  local deadline = os.time() + shell.PATIENCE // 4
  local actual = observe()
  while actual ~= expected and os.time() < deadline do actual = observe() end
  if actual ~= expected then error(("still %q, expected %q"):format(actual, expected), 2) end
end

return cli
