-- What `./dev bench` measures. In each case the first contender is compared with the others. A
-- command runs in this folder with the case's settings in its environment, and prints its time.

---@class bench.Case
---@field name string
---@field unit string
---@field settings table<string, integer>
---@field note? string how to show the numbers that a contender prints after its time
---@field script? string in place of contenders, a command that prints its own report
---@field [integer] { [1]: string, [2]: string } each contender's name and command

local MOONPOOL = '"$BUILD/moonpool" --headless --trust --timeout 0 '

local cases = {} ---@type bench.Case[]

for _, count in ipairs({ 100, 10000, 1000000 }) do
  cases[#cases + 1] = {
    name = "zones " .. count,
    unit = "ns a body-step",
    note = count == 1000000 and "%.0f bytes a body" or nil,
    settings = { COUNT = count, STEPS = 300, ROUNDS = math.max(1, 300000 // count) },
    { "Moonpool", MOONPOOL .. "zones.lua" },
    { "Moonpool, 1 thread", MOONPOOL .. "--threads 1 zones.lua" },
    { "LuaJIT, FFI arrays", "luajit zones_ffi.lua" },
  }
end

for _, count in ipairs({ 100, 10000, 1000000 }) do
  local steps = count > 10000 and 100 or 300
  -- The slow contenders take fewer steps, or they would need many minutes.
  local brief = ("STEPS=%d ROUNDS=%d "):format(count > 10000 and 2 or 100, count > 100 and 1 or 100)
  cases[#cases + 1] = {
    name = "law " .. count,
    unit = "ns a body-step",
    settings = { COUNT = count, STEPS = steps, ROUNDS = math.max(1, 100000 // count) },
    { "Moonpool", "LAW=compiled " .. MOONPOOL .. "zones.lua" },
    { "Moonpool, 1 thread", "LAW=compiled " .. MOONPOOL .. "--threads 1 zones.lua" },
    { "Moonpool, interpreted", brief .. "LAW=interpreted " .. MOONPOOL .. "zones.lua" },
    { "LuaJIT, FFI arrays", "luajit zones_ffi.lua" },
    { "LuaJIT, vector class", brief .. "luajit loop.lua" },
  }
end

for _, count in ipairs({ 100, 10000 }) do
  cases[#cases + 1] = {
    name = "loop " .. count,
    unit = "ns a body-step",
    settings = { COUNT = count, STEPS = 300, ROUNDS = math.max(1, 5000 // count) },
    { "Moonpool", MOONPOOL .. "loop.lua" },
    { "Lua 5.4", "lua5.4 loop.lua" },
    { "LuaJIT", "luajit loop.lua" },
  }
end

local members = {
  name = "members",
  unit = "ns each, among 10,000 bodies",
  settings = { COUNT = 10000, STEPS = 100 },
}
for work in ("fields methods births update force on_hit on_enter"):gmatch("%S+") do
  members[#members + 1] = { work, ("WORK=%s %s--threads 1 members.lua"):format(work, MOONPOOL) }
end
cases[#cases + 1] = members

for _, count in ipairs({ 10000, 100000 }) do
  cases[#cases + 1] = {
    name = "pauses " .. count,
    unit = "ms in the worst tick",
    note = "median %.2f",
    settings = { COUNT = count, STEPS = 1000 },
    { "no births", "BIRTHS=0 " .. MOONPOOL .. "--threads 1 pauses.lua" },
    { "500 births a tick", "BIRTHS=500 " .. MOONPOOL .. "--threads 1 pauses.lua" },
  }
end

cases[#cases + 1] = {
  name = "wires",
  unit = "ns a step",
  settings = { STEPS = 1000000 },
  { "wires", "STYLE=wires " .. MOONPOOL .. "wires.lua" },
  { "imperative", "STYLE=imperative " .. MOONPOOL .. "wires.lua" },
}

---@param workload string
---@param options string Moonpool's options, then the file
---@return string
local function moonpool(workload, options)
  return ("WORKLOAD=%s %s%s"):format(workload, MOONPOOL, options)
end

-- A peer that CMake did not find is shown as not run.
---@param name string
---@param workload string
---@param threads string
---@return string
local function peer(name, workload, threads)
  local program = ('"$BUILD/bench_%s"'):format(name)
  return ("test -x %s && THREADS=%s %s %s"):format(program, threads, program, workload)
end

local GAS_NOTE = "energy change %+.1e, worst overlap %.2g r"
local PILE_NOTE = "rms speed %.1e, worst overlap %.2g r"

---@param workload string
---@param count integer
---@param steps integer
---@param note string
---@return bench.Case
local function contacts(workload, count, steps, note)
  return {
    name = workload .. " " .. count,
    unit = "ms a step",
    note = note,
    settings = { COUNT = count, STEPS = steps },
    { "Moonpool, 1 thread", moonpool(workload, "--threads 1 contacts.lua") },
    { "Chipmunk, 1 thread", peer("chipmunk", workload, "1") },
    { "Box2D, 1 thread", peer("box2d", workload, "1") },
    { "Moonpool", moonpool(workload, "contacts.lua") },
    { "Box2D", peer("box2d", workload, "$(nproc)") },
  }
end

cases[#cases + 1] = contacts("gas", 10000, 600, GAS_NOTE)
cases[#cases + 1] = contacts("gas", 100000, 600, GAS_NOTE)
cases[#cases + 1] = contacts("pile", 10000, 900, PILE_NOTE)

cases[#cases + 1] = {
  name = "pile settled",
  unit = "ms a step",
  note = PILE_NOTE,
  settings = { COUNT = 10000, WARM_UP = 3600, STEPS = 600 },
  { "Moonpool, 1 thread", moonpool("pile", "--threads 1 contacts.lua") },
}

for _, count in ipairs({ 10000, 100000 }) do
  cases[#cases + 1] = {
    name = "scaling " .. count,
    unit = "ns a body-step in Moonpool, 1 thread",
    settings = { COUNT = count, STEPS = 300 },
    { "the plain gas", moonpool("plain", "--threads 1 scaling.lua") },
    { "radii from 1 to 1,000", moonpool("radii", "--threads 1 scaling.lua") },
    { count // 5 .. " walls", moonpool("walls", "--threads 1 scaling.lua") },
    { "one body far away", moonpool("far", "--threads 1 scaling.lua") },
  }
end

cases[#cases + 1] = {
  name = "attraction",
  unit = "ms a step of 50,000 bodies",
  note = "kinetic energy %.9f",
  settings = { COUNT = 50000, STEPS = 30 },
  { "Moonpool, 1 thread", MOONPOOL .. "--threads 1 attraction.lua" },
  { "LuaJIT, FFI structs", "luajit attraction_ffi.lua" },
  { "Moonpool", MOONPOOL .. "attraction.lua" },
}

cases[#cases + 1] = {
  name = "flock",
  unit = "ms a step of 5,000 birds",
  note = "each sees %.2f",
  settings = { COUNT = 5000, STEPS = 100 },
  { "Moonpool, 1 thread", MOONPOOL .. "--threads 1 flock.lua" },
  { "Moonpool, a loop over near", "RULES=loop " .. MOONPOOL .. "--threads 1 flock.lua" },
  { "LuaJIT, vector class", "luajit flock_grid.lua" },
  { "LuaJIT, FFI structs", "luajit flock_ffi.lua" },
}

-- Chipmunk has no accuracy of its own, so it runs at several, each {substeps, iterations}.
---@param name string
---@param stiffness integer
---@param efforts integer[][]
---@return bench.Case
local function cloth(name, stiffness, efforts)
  local case = {
    name = "cloth " .. name,
    unit = "ms a step of 60 by 40",
    note = "worst stretch %.2g%%, energy kept %.1f%%",
    settings = { STIFFNESS = stiffness, STEPS = 180 },
    { "Moonpool, 1 thread", MOONPOOL .. "--threads 1 cloth.lua" },
    { "Moonpool", MOONPOOL .. "cloth.lua" },
  }
  for _, effort in ipairs(efforts) do
    case[#case + 1] = {
      ("Chipmunk, %d x %d"):format(table.unpack(effort)),
      ("export SUBSTEPS=%d ITERATIONS=%d; "):format(table.unpack(effort)) .. peer("cloth", "", "1"),
    }
  end
  return case
end

cases[#cases + 1] = cloth("rods", 0, { { 1, 10 }, { 5, 5 }, { 8, 10 } })
-- With fewer substeps Chipmunk's springs blow up.
cases[#cases + 1] = cloth("springs", 10000, { { 23, 1 } })

for _, count in ipairs({ 10000, 100000 }) do
  local case = {
    name = "space " .. count,
    unit = "us a body in Moonpool, 1 thread",
    settings = { COUNT = count, STEPS = 300000 // count },
  }
  local command = MOONPOOL .. "--threads 1 space.lua"
  for layout in ("even wrapped clumps points scales opposite"):gmatch("%S+") do
    case[#case + 1] = { "attraction, " .. layout, ("LAYOUT=%s %s"):format(layout, command) }
  end
  for work in ("near raycast teleport rebirth"):gmatch("%S+") do
    case[#case + 1] = { work, ("WORK=%s %s"):format(work, command) }
  end
  cases[#cases + 1] = case
end

for _, work in ipairs((require "width")) do
  local command = ("WORK=%s %s--threads 1 width.lua"):format(work, MOONPOOL)
  cases[#cases + 1] = {
    name = "width " .. work,
    unit = "ms of processor time a tick",
    note = "%.0f MB",
    settings = {},
    { "a usual size", "SCALE=1 " .. command },
    { "ten times that", "SCALE=10 " .. command },
  }
end

local function whole_run(command)
  return "start=$(date +%s%N); " .. command .. " && echo $((($(date +%s%N) - start) / 1000000))"
end

cases[#cases + 1] = {
  name = "start",
  unit = "ms to open a window, show a frame and exit",
  settings = {},
  {
    "Moonpool",
    "xvfb-run -a sh -c '" .. whole_run('"$BUILD/moonpool" drag_minimal --ticks 1') .. "'",
  },
}

-- The stopwatch ends each program, and fails if a frame was not shown.
local TIMED = 'xvfb-run -a -s "-screen 0 1000x800x24" '
  .. 'env LD_PRELOAD="$BUILD/libbench_stopwatch.so" '

for _, drawing in ipairs({
  { "bodies", 100000, 30 }, { "specks", 1000000, 10 }, { "circles", 10000, 60 },
  { "lines", 10000, 60 }, { "polygons", 10000, 100 }, { "transforms", 10000, 100 },
  { "text", 1000, 100 }, { "nothing", 0, 500 },
}) do
  local workload, count, frames = table.unpack(drawing)
  local command = TIMED .. "WORKLOAD=" .. workload
  cases[#cases + 1] = {
    name = "draw " .. workload,
    unit = ("ms a frame of %d"):format(count),
    settings = { COUNT = count, FRAMES = frames },
    { "Moonpool", command .. ' "$BUILD/moonpool" --trust drawing/scene.lua' },
    { "LÖVE", command .. " love drawing" },
  }
end

local GIF = '"$BUILD/bench.gif"'

---@param command string
---@return string
local function with_size(command)
  return whole_run(command) .. " && wc -c <" .. GIF
end

cases[#cases + 1] = {
  name = "gif",
  unit = "ms for 10 s of drag_and_boost",
  note = "%.0f bytes",
  settings = {},
  {
    "Moonpool",
    with_size('"$BUILD/moonpool" drag_and_boost --headless --ticks 600 --record ' .. GIF),
  },
  { "ffmpeg, two passes", with_size('sh gif_peer.sh "$BUILD/moonpool" ' .. GIF) },
}

cases[#cases + 1] = {
  name = "live",
  unit = "ms from a save or a key to the screen",
  settings = {},
  script = 'lua5.4 live.lua "$BUILD/moonpool"',
}

return cases
