-- What a wire is.
--
-- A wire is a circuit, which never changes, and a state, which each step replaces. So a step
-- allocates only for the states that changed, and any earlier wire stays as it was.
local check = require "moonpool.check"

local getmetatable, setmetatable, type, huge = getmetatable, setmetatable, type, math.huge

---Gives an output, or nil to inhibit, and the next state, which is never nil.
---`values` are those of the network around it, and `peeked` its own output if that is known.
---@alias wire.Run fun(state: any, dt: number, input: any, values: table?, peeked: any): any, any

---@class wire.Circuit
---@field run wire.Run
---@field peek wire.Run gives the same output from less: only `needs`, and the input if `direct`
---@field direct boolean whether the output depends on the present input
---@field delayed? boolean whether the output is known even before it is known if there is an input
---@field stateless? boolean whether its state is always false
---@field needs table<string, true> the names whose present values the output depends on
---@field reads table<string, true> all the names that it reads

---@class Wire
---@field package [1] wire.Circuit
---@field package [2] any the state
local Wire = {}

-- `makers` names the library's functions, which are easily given where their result was meant.
local core = { NO_NAMES = {}, makers = {} }
local metatable = {
  __name = "Wire",
  __index = Wire,
  __newindex = function() check.fail("a wire cannot be changed; step gives the next one") end,
}
setmetatable(Wire, {
  __index = function(_, key) check.unknown("a wire has no", key, { "step" }) end,
})
core.metatable = metatable

---@param dt number
---@param input? any true if left out
---@return any output nil if the wire inhibits
---@return Wire next
---@diagnostic disable-next-line: duplicate-set-field -- scripts/types declares it
function Wire:step(dt, input)
  if getmetatable(self) ~= metatable then
    check.fail("step is a method, so call it with a colon: wire:step(dt, input)")
  end
  if type(dt) ~= "number" or not (dt >= 0 and dt < huge) then
    check.that(false, dt, "step's dt", "a finite number that is not negative")
  end
  local circuit = self[1]
  local output, state = circuit.run(self[2], dt, input == nil or input)
  return output, setmetatable({ circuit, state }, metatable)
end

---@param circuit wire.Circuit
---@param state any
---@return Wire
function core.new(circuit, state)
  return setmetatable({ circuit, state or false }, metatable)
end

---@param wire Wire
---@return wire.Circuit circuit, any state
function core.open(wire)
  return wire[1], wire[2]
end

---@param run wire.Run
---@param state? any nil if it never has one
---@return Wire
function core.primitive(run, state)
  local none = core.NO_NAMES
  local circuit = { run = run, peek = run, direct = true, needs = none, reads = none }
  circuit.stateless = state == nil
  return core.new(circuit, state)
end

-- A wire that ignores its input.
---@param run wire.Run
---@param state? any
---@return Wire
function core.source(run, state)
  local wire = core.primitive(run, state)
  wire[1].direct = false
  return wire
end

---@type wire.Run
function core.show_state(held) return held, held end

-- A wire whose output is its state.
---@param run wire.Run
---@param state any
---@return Wire
function core.delayed(run, state)
  local wire = core.source(run, state)
  wire[1].delayed, wire[1].peek = true, core.show_state
  return wire
end

---@param value any
---@return Wire
function core.constant(value)
  return core.source(function() return value, false end)
end

---@param value any
---@param what string
---@return Wire
function core.wire_of(value, what)
  if getmetatable(value) == metatable then return value end
  if type(value) == "function" then
    local maker = core.makers[value]
    if maker then check.fail("wire.%s makes a wire, so call it: wire.%s(...)", maker, maker) end
    return core.primitive(function(_, _, input) return (value(input)), false end)
  end
  local is_constant = type(value) == "number" or native.is_vector(value)
  check.that(is_constant, value, what, "a wire, a function, a number or a V")
  return core.constant(value)
end

---@param value any
---@param what string
function core.check_function(value, what)
  check.that(type(value) == "function", value, what, "a function")
end

---@param sets table<string, true>[]
---@return table<string, true>
function core.union(sets)
  local all = {}
  for _, set in ipairs(sets) do
    for name in pairs(set) do all[name] = true end
  end
  return all
end

-- A circuit around others. `make` gets their functions, once to run and once to peek.
---@param circuits wire.Circuit[]
---@param make fun(...: wire.Run): wire.Run
---@return wire.Circuit
function core.around(circuits, make)
  local runs, peeks, needs, reads = {}, {}, {}, {}
  local direct, delayed, alike = false, false, true
  for i, circuit in ipairs(circuits) do
    runs[i], peeks[i], needs[i], reads[i] = circuit.run, circuit.peek, circuit.needs, circuit.reads
    direct, delayed = direct or circuit.direct, delayed or circuit.delayed or false
    alike = alike and circuit.run == circuit.peek
  end
  local run = make(table.unpack(runs))
  return {
    run = run,
    peek = alike and run or make(table.unpack(peeks)),
    direct = direct,
    delayed = delayed and not direct,
    needs = core.union(needs),
    reads = core.union(reads),
  }
end

return core
