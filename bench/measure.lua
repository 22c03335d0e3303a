-- For the workloads that run in Moonpool: `moonpool --headless --trust FILE`.
local measure = {}

---@param name string
---@return integer
function measure.setting(name)
  return assert(math.tointeger(tonumber(os.getenv(name))), name .. " is not set")
end

-- Wall time; os.clock would add up the threads.
---@return number
function measure.now()
  local date <close> = assert(io.popen("date +%s.%N"))
  return date:read("n")
end

---@return number bytes the most memory that this process has held
function measure.peak_memory()
  local status <close> = assert(io.open("/proc/self/status"))
  return status:read("a"):match("VmHWM:%s*(%d+)") * 1024
end

return measure
