-- Times live editing from outside, on the screen of an Xvfb:
--   lua5.4 bench/live.lua PATH/TO/moonpool [edits|reloads|gas|pile]
-- Each time includes starting `date`, and those of seeks `xdotool` too.
package.path = (arg[0]:match("^(.*)/") or ".") .. "/../tests/cli/?.lua;" .. package.path
local shell = require "shell"

local PATIENCE, SIDE = 1200, 1000
local program = shell.ask({ "realpath", (assert(arg[1], "name the moonpool program")) })
local folder = shell.ask({ "mktemp", "-d" })
local _ <close> = setmetatable({}, { __close = function() shell.ask({ "rm", "-r", folder }) end })
local server <close> = shell.start({ "Xvfb", "-displayfd", 1, "-screen", 0, SIDE .. "x1000x24",
  "-fbdir", folder, "-nolisten", "tcp", "-noreset", patience = PATIENCE })
local environment = { DISPLAY = ":" .. server:await("^%d+$") }
local screen <close> = assert(io.open(folder .. "/Xvfb_screen0", "rb"))
screen:setvbuf("no")

local SCENE = [[
local App = class("App", Scene)
function App:init()
  self.world = World({ edges = "bounce", gravity = V(0, %d) })
  self.world:spawn(%d, function(i)
    return { location = V(8 + (i - 1) %% 125 * 6.2, 590 - (i - 1) // 125 * 6.2), radius = 2,
      velocity = V.from_angle(random(7), 40), restitution = %g }
  end)
end
function App:draw()
  self.world:draw()
  local mark = %s
  draw.rect(V(10, 10), V(20, 20), ("#%%06x"):format(mark))
  window.title = "tick " .. clock.tick
end
return App]]

---@return number
local function milliseconds()
  local date <close> = assert(io.popen("exec date +%s%N"))
  return date:read("n") / 1e6
end

---@param ... string|number
---@return string
local function xdotool(...)
  return shell.run({ "xdotool", environment = environment, ... }).out
end

-- The number that the scene shows as a colour. The file is in XWD's format.
---@return integer
local function mark_on_screen()
  screen:seek("set")
  local header = screen:read(80)
  local pixels = string.unpack(">I4", header) + 12 * string.unpack(">I4", header, 77)
  screen:seek("set", pixels + 4 * (10 * SIDE + 10))
  return (string.unpack("<I3", screen:read(3)))
end

---@param wanted fun(mark: integer): boolean
local function await_mark(wanted)
  while not wanted(mark_on_screen()) do os.execute("exec sleep 0.001") end
end

---@param ... string|number gravity, bodies, restitution, mark
local function save(...)
  local file = assert(io.open(folder .. "/new", "w"))
  assert(file:write(SCENE:format(...)):close())
  assert(os.rename(folder .. "/new", folder .. "/a.lua"))
end

---@return table process, string window
local function open()
  local process = shell.start({ program, "a.lua", folder = folder, environment = environment,
    patience = PATIENCE })
  local window = xdotool("search", "--sync", "--onlyvisible", "--class", "Moonpool"):match("%d+")
  xdotool("windowfocus", window, "mousemove", 999, 999)
  return process, window
end

---@param name string
---@param times number[]
local function report(name, times)
  table.sort(times)
  print(("%-44s median %4.0f ms, worst %4.0f ms of %d"):format(name, times[#times // 2 + 1],
    times[#times], #times))
end

-- Of the first child of `parent`, then of its first child, and so on.
---@param parent string
---@return string
local function megabytes(parent)
  local id = shell.read(("/proc/%s/task/%s/children"):format(parent, parent)):match("%d+")
  if not id then return "" end
  local size = shell.read("/proc/" .. id .. "/status"):match("RssAnon:%s*(%d+)")
  return (" %.1f MB%s"):format(size / 1024, megabytes(id))
end

---@param bodies integer
---@param count integer
---@param after_each? fun(edit: integer, process: table)
local function time_edits(bodies, count, after_each)
  save(0, bodies, 1, 1)
  local process <close>, times = open(), {}
  await_mark(function(mark) return mark == 1 end)
  for edit = 1, count do
    if not after_each then os.execute(("exec sleep %.3f"):format(0.1 + math.random() / 20)) end
    local start = milliseconds()
    save(0, bodies, 1, edit + 1)
    await_mark(function(mark) return mark == edit + 1 end)
    times[edit] = milliseconds() - start
    if after_each then after_each(edit, process) end
  end
  report(("save to screen, %d bodies"):format(bodies), times)
end

---@param name string
---@param gravity integer
---@param restitution number
local function time_seeks(name, gravity, restitution)
  save(gravity, 10000, restitution, "clock.tick")
  local process <close>, window = open()
  xdotool("key", "ctrl+Up", "ctrl+Up", "ctrl+Up")
  await_mark(function(mark) return mark > 3600 and mark < 10000 end)
  xdotool("key", "F5", "sleep", 1)
  local titles <close> = shell.start({ "xprop", "-spy", "-id", window, "_NET_WM_NAME",
    environment = environment, patience = PATIENCE })
  local tick, pictures, states = tonumber(titles:await("tick (%d+)")), {}, {}
  for seek = 1, 59 do
    local start = milliseconds()
    xdotool("key", "--delay", 0, "ctrl+Left")
    tick = tick - 60
    await_mark(function(mark) return math.abs(mark - tick) <= 3 end)
    pictures[seek] = milliseconds() - start
    titles:await("tick " .. tick .. '"')
    states[seek] = milliseconds() - start
  end
  report(name .. ": seek to a picture within 3 ticks", pictures)
  report(name .. ": seek to the exact tick", states)
  print(name .. ": memory of host and scene:" .. megabytes(process.id))
end

local cases = {
  edits = function() time_edits(100, 40) time_edits(10000, 40) end,
  reloads = function()
    time_edits(100, 1000, function(edit, process)
      if edit % 250 == 0 then print(edit .. " saves: host and scene:" .. megabytes(process.id)) end
    end)
  end,
  gas = function() time_seeks("gas", 0, 1) end,
  pile = function() time_seeks("pile", 200, 0.3) end,
}
for _, name in ipairs(arg[2] and { arg[2] } or { "edits", "reloads", "gas", "pile" }) do
  assert(cases[name], "the cases are edits, reloads, gas and pile")()
end
