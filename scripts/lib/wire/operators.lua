-- The operators of wires.
local check = require "moonpool.check"
local core = require "wire.core"
local joins = require "wire.joins"
local switching = require "wire.switching"

---@param name string
---@param symbol string
---@param join fun(left: Wire, right: Wire): Wire
local function define(name, symbol, join)
  local left, right = "the left side of " .. symbol, "the right side of " .. symbol
  core.metatable[name] = function(a, b)
    return join(core.wire_of(a, left), core.wire_of(b, right))
  end
end

local type = type
local is_doubtful = { boolean = true, table = true, ["function"] = true }

-- An object of the author's may have operators of its own.
---@param value any
---@param symbol string
local function check_operand(value, symbol)
  if is_doubtful[type(value)] and not getmetatable(value) then
    check.that(false, value, "the output of a wire beside " .. symbol, "a number or a V")
  end
end

---@param name string
---@param symbol string
---@param apply fun(a: any, b: any): any
local function define_lifted(name, symbol, apply)
  local function merge(a, b)
    if a == nil or b == nil then return nil end
    if is_doubtful[type(a)] or is_doubtful[type(b)] then
      check_operand(a, symbol)
      check_operand(b, symbol)
    end
    return apply(a, b)
  end
  define(name, symbol, function(a, b) return joins.alongside(a, b, merge) end)
end

local function first_given(a, b)
  if a == nil then return b end
  return a
end

define("__shr", ">>", joins.series)
define("__shl", "<<", function(a, b) return joins.series(b, a) end)
define("__bor", "|", function(a, b) return joins.alongside(a, b, first_given) end)
define("__band", "&", function(a, b) return joins.alongside(a, b, joins.pair_of) end)
define("__concat", "..", switching.sequence)
define_lifted("__add", "+", function(a, b) return a + b end)
define_lifted("__sub", "-", function(a, b) return a - b end)
define_lifted("__mul", "*", function(a, b) return a * b end)
define_lifted("__div", "/", function(a, b) return a / b end)
define_lifted("__idiv", "//", function(a, b) return a // b end)
define_lifted("__mod", "%", function(a, b) return a % b end)
define_lifted("__pow", "^", function(a, b) return a ^ b end)

function core.metatable.__unm(wire)
  return wire >> function(value)
    check_operand(value, "-")
    return -value
  end
end

return true
