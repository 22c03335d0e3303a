-- Runs the benchmarks: lua5.4 bench/run.lua BUILD_FOLDER [NAME...]. A name such as "zones" or
-- "zones 100" chooses cases. Contenders take turns, so that they meet the same machine.
local TURNS = 3

local folder = arg[0]:match("^(.*)/") or "."
package.path = folder .. "/?.lua;" .. package.path
local cases = require "workloads" ---@type bench.Case[]

---@param text string
---@return string
local function quoted(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

---@param case bench.Case
---@param command string
---@return string
local function script_for(case, command)
  local script = { ("export BUILD=$(cd %s && pwd); cd %s"):format(quoted(arg[1]), quoted(folder)) }
  for name, value in pairs(case.settings) do
    script[#script + 1] = ("export %s=%d"):format(name, value)
  end
  return table.concat(script, "; ") .. "; " .. command
end

---@param case bench.Case
---@param command string
---@return number[] printed empty if the contender is not installed or failed
local function run(case, command)
  local output <close> = assert(io.popen(script_for(case, command)))
  local numbers = {}
  for word in output:read("a"):gmatch("%S+") do numbers[#numbers + 1] = tonumber(word) end
  return numbers
end

---@param case bench.Case
---@return number[][] medians for each contender, the turn with the median time
local function compare(case)
  local turns, medians = {}, {}
  for _ = 1, TURNS do
    for i, contender in ipairs(case) do
      turns[i] = turns[i] or {}
      local numbers = run(case, contender[2])
      if #numbers > 0 then table.insert(turns[i], numbers) end
    end
  end
  for i, results in ipairs(turns) do
    table.sort(results, function(a, b) return a[1] < b[1] end)
    medians[i] = results[#results // 2 + 1] or {}
  end
  return medians
end

---@param case bench.Case
---@return boolean measured
local function report(case)
  print(("%s (%s)"):format(case.name, case.unit))
  if case.script then return io.flush() and os.execute(script_for(case, case.script)) or false end
  local medians = compare(case)
  for i, numbers in ipairs(medians) do
    local line = ("  %-24s"):format(case[i][1])
    if numbers[1] and medians[1][1] then
      line = line .. ("%10.3f  %6.1fx"):format(numbers[1], numbers[1] / medians[1][1])
      if case.note and numbers[2] then
        line = line .. "   " .. case.note:format(table.unpack(numbers, 2))
      end
    else
      line = line .. "   not run"
    end
    print(line)
  end
  return medians[1][1] ~= nil
end

---@param case bench.Case
---@return boolean
local function is_chosen(case)
  for i = 2, #arg do
    if case.name == arg[i] or case.name:match("%S+") == arg[i] then return true end
  end
  return #arg < 2
end

local chosen, measured = 0, 0
for _, case in ipairs(cases) do
  if is_chosen(case) then chosen, measured = chosen + 1, measured + (report(case) and 1 or 0) end
end
if chosen == 0 then io.stderr:write("no benchmark has that name; see bench/workloads.lua\n") end
os.exit(chosen > 0 and measured == chosen)
