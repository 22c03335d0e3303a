---@meta

---The value, or the nearer end of the range if it lies outside.
---@param value number
---@param low number
---@param high number not below `low`
---@return number
function clamp(value, low, high) end
