-- What `./dev bench` measures. In each case the first contender is compared with the others. A
-- command runs in this folder with the case's settings in its environment, and prints its time.

---@class bench.Case
---@field name string
---@field unit string
---@field settings table<string, integer>
---@field note? string how to show the numbers that a contender prints after its time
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

return cases
