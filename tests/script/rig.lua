-- The harness of the tests that rig.c runs. A version is the text of a scene around its class App,
-- or a table of that text and of modules by name. In any of them, <<old|new>> marks an edit.
local native = require "rig.native"

local rig = { bytes = native.bytes, next_address = native.next_address }
local files, output, failures = {}, "", 0
local host = {}

function host.source(name)
  local text = files[name == "" and 1 or name]
  if name == "" and not text:find("return wire.scene", 1, true) then
    text = 'local App = class("App", Scene) ' .. text .. "\nreturn App"
  end
  return text and (name == "" and "a" or name) .. ".lua\0" .. text
end

function host.printed(text)
  output = output .. text
end

-- Returns what was printed, errors included, with spaces for tabs and line breaks.
local function call(name)
  output = ""
  local succeeded = native[name](host)
  return output:gsub("%s$", ""):gsub("%s", " "), succeeded
end

local function choose(version, side)
  files = {}
  for name, text in pairs(type(version) == "table" and version or { version }) do
    files[name] = text:gsub("<<(.-)|(.-)>>", side == "new" and "%2" or "%1")
  end
end

function rig.start(version, side)
  choose(version, side)
  assert(select(2, call("start")), output)
end

function rig.fingerprint()
  return native.fingerprint()
end

function rig.swap(version, side)
  choose(version, side)
  return (call("swap"))
end

function rig.tick()
  return (call("tick"))
end

-- "set-up" or "behaviour"
function rig.kind_of_edit(version)
  rig.start(version, "old")
  local old = rig.fingerprint()
  rig.start(version, "new")
  return rig.fingerprint() == old and "behaviour" or "set-up"
end

function rig.equal(actual, expected)
  if actual ~= expected then error(("got %q, expected %q"):format(actual, expected), 2) end
end

function rig.test(name, body)
  local passed, problem = pcall(body)
  print(passed and "ok " .. name or ("FAILED %s\n%s"):format(name, problem))
  failures = failures + (passed and 0 or 1)
end

function rig.finish()
  assert(failures == 0, failures .. " failed")
end

return rig
