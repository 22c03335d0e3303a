-- Errors for Moonpool's own Lua. Each is raised at the author's line.
local check = {}

---@param format string
---@param ... any
function check.fail(format, ...)
  native.fail(format:format(...))
end

---@param problem string such as "window has no field"
---@param word any
---@param names string[]
function check.unknown(problem, word, names)
  local nearest = type(word) == "string" and native.nearest(word, names)
  check.fail("%s '%s'%s", problem, word, nearest and ("; did you mean '%s'?"):format(nearest) or "")
end

---@param holds any
---@param value any
---@param what string
---@param expected string
function check.that(holds, value, what, expected)
  if not holds then native.fail_type(value, what, expected) end
end

---@param value any
---@return boolean
function check.is_finite(value)
  return type(value) == "number" and value - value == 0
end

---@param value any
---@return boolean
function check.is_finite_vector(value)
  return native.is_vector(value) and check.is_finite(value.x) and check.is_finite(value.y)
end

---@param map table<string, any>
---@return string[]
function check.names_of(map)
  local names = {}
  for name in pairs(map) do names[#names + 1] = name end
  table.sort(names)
  return names
end

return check
