---@meta

---@class PlotOptions
---@field x? number what the value is plotted against (the time)
---@field chart? string series with one chart name share their axes (the series' own name)
---@field color? Color of the series in its chart (the next of the chart's own)

---Adds a point to a series, which the window draws as a live chart and `--csv` writes as a column.
---@class Plot
---@overload fun(name: string, value: number, options?: PlotOptions)
plot = {}

---Shows a list of numbers as a live histogram. It is not in the CSV.
---@param name string
---@param values number[]
function plot.histogram(name, values) end
