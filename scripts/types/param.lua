---@meta

---@class ParamOptions
---@field min? number the slider's left end (0 for a positive default)
---@field max? number its right end (twice a positive default)
---@field step? number what it moves by (1 for an integer default)

---The present value of a number or boolean that has a slider or switch, and that `--set` can set.
---@generic T: number|boolean
---@param name string
---@param default T
---@param options? ParamOptions
---@return T
function param(name, default, options) end
