-- The global `plot`, which checks a point or a histogram and hands it to the host.
local check = require "moonpool.check"
local now = require("moonpool.settings").now

local OPTIONS = { "chart", "color", "x" }
local NAME = ("UTF-8 text of 1 to %d bytes"):format(native.longest_plot_name)

local known, known_count = {}, 0 ---@type table<string, true>, integer
-- Each histogram's last bins, which the next ones keep to.
local binners, binner_count = {}, 0 ---@type table<string, string>, integer

---@param name any
---@param what string
local function check_name(name, what)
  local fits = type(name) == "string" and name ~= "" and #name <= native.longest_plot_name
  check.that(fits and utf8.len(name) and not name:find("\0", 1, true), name, what, NAME)
end

---@param name string
local function add_series(name)
  if known_count == native.most_series then
    check.fail("plot '%s' is one series more than the limit of %d; a name should not change from "
      .. "tick to tick", name, native.most_series)
  end
  known[name], known_count = true, known_count + 1
end

---@param options any
---@return number? x
---@return string? chart
local function read_options(options)
  check.that(type(options) == "table", options, "plot's options", "a table")
  for key in pairs(options) do
    if key ~= "x" and key ~= "chart" and key ~= "color" then
      check.unknown("plot has no option", key, OPTIONS)
    end
  end
  local x, chart = options.x, options.chart
  check.that(x == nil or check.is_finite(x), x, "plot's x", "a finite number")
  if chart ~= nil then check_name(chart, "plot's chart") end
  return x, chart
end

---@param name any
---@param value any
---@param options any
local function add_point(_, name, value, options)
  if not known[name] then check_name(name, "plot's name") end
  if type(value) ~= "number" then native.fail_type(value, "plot's value", "a number") end
  local x, chart
  if options ~= nil then x, chart = read_options(options) end
  if not known[name] then add_series(name) end
  native.plot(now.tick, now.time, value, x, name, chart or name, options and options.color)
end

---@param name any
---@param values any
local function histogram(name, values)
  local before = binners[name]
  if not before then check_name(name, "plot.histogram's name") end
  local is_list = type(values) == "table" and (rawlen(values) > 0 or next(values) == nil)
  check.that(is_list, values, "plot.histogram's values", "a list of numbers")
  if not before and binner_count == native.most_histograms then
    check.fail("'%s' is one histogram more than the limit of %d; a name should not change from "
      .. "tick to tick", name, native.most_histograms)
  end
  binners[name] = native.histogram(now.tick, now.time, name, values, before)
  if not before then binner_count = binner_count + 1 end
end

local plot = setmetatable({ histogram = histogram }, { __call = add_point, __metatable = "plot" })

return { globals = { plot = plot } }
