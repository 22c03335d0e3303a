-- Keeps error lines right in the closures that outlive the version that made them, by giving their
-- code the lines that the same code has in the newest text.
local lines = {}

---@param file? function
---@return table<integer, moonpool.Prototype[]> by hash, in the order of the text
local function code_of(file)
  local by_hash = {}
  for _, code in ipairs(file and native.prototypes(file) or {}) do
    by_hash[code.hash] = by_hash[code.hash] or {}
    table.insert(by_hash[code.hash], code)
  end
  return by_hash
end

-- Where a file has the same code several times, the nth of the old text is the nth of the new.
---@param code moonpool.Prototype
---@param old moonpool.Prototype[]
---@param new moonpool.Prototype[]
---@return moonpool.Prototype?
local function counterpart(code, old, new)
  for i, twin in ipairs(old) do
    if twin.first == code.first and twin.last == code.last then return new[math.min(i, #new)] end
  end
  return new[1]
end

---@param closures function[]
---@param old_files table<string, function> by source
---@param new_files table<string, function>
function lines.update(closures, old_files, new_files)
  local old, new, current = {}, {}, {}
  for source, file in pairs(new_files) do
    old[source], new[source] = code_of(old_files[source]), code_of(file)
    for _, twins in pairs(new[source]) do
      for _, code in ipairs(twins) do current[code.address] = true end
    end
  end
  for _, closure in ipairs(closures) do
    local source = debug.getinfo(closure, "S").source
    for _, code in ipairs(new[source] and native.prototypes(closure) or {}) do
      local model = not current[code.address]
        and counterpart(code, old[source][code.hash] or {}, new[source][code.hash] or {})
      if model then native.copy_lines(code.address, model.address) end
      current[code.address] = true
    end
  end
end

return lines
