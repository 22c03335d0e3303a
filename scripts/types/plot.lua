---@meta

---@class PlotOptions
---@field x? number what the value is plotted against (the time)
---@field chart? string series with one chart name share their axes (the series' own name)

---Adds a point to a series, which `--csv` writes as a column.
---@param name string
---@param value number
---@param options? PlotOptions
function plot(name, value, options) end
