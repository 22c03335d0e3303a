-- Wires made of other wires.
local check = require "moonpool.check"
local core = require "wire.core"

local joins = {}
local type = type

---@param input any
---@param taker string
---@return any, any
function joins.parts_of(input, taker)
  if type(input) ~= "table" or input[1] == nil or input[2] == nil then
    check.that(false, input, ("the input of %s"):format(taker), "a pair, as `a & b` makes")
  end
  return input[1], input[2]
end

---@param a any
---@param b any
---@return table?
function joins.pair_of(a, b)
  if a == nil or b == nil then return nil end
  return { a, b }
end

-- Steps two wires and merges their outputs.
---@param first Wire
---@param second Wire
---@param merge fun(a: any, b: any): any
---@param splits? boolean each wire gets its own part of the input
---@return Wire
function joins.alongside(first, second, merge, splits)
  local circuit_a, start_a = core.open(first)
  local circuit_b, start_b = core.open(second)
  local stateless = circuit_a.stateless and circuit_b.stateless
  local circuit = core.around({ circuit_a, circuit_b }, function(run_a, run_b)
    if stateless and merge == joins.pair_of and not splits then
      return function(_, dt, input, values)
        local a, b = run_a(false, dt, input, values), run_b(false, dt, input, values)
        return a ~= nil and b ~= nil and { a, b } or nil, false
      end
    elseif stateless and not splits then
      return function(_, dt, input, values)
        return merge(run_a(false, dt, input, values), (run_b(false, dt, input, values))), false
      end
    end
    return function(state, dt, input, values)
      local other_input = input
      if splits and input ~= nil then input, other_input = joins.parts_of(input, "wire.both") end
      local a, state_a = run_a(state and state[1], dt, input, values)
      local b, state_b = run_b(state and state[2], dt, other_input, values)
      return merge(a, b), (state_a or state_b) and { state_a, state_b }
    end
  end)
  circuit.stateless = stateless
  if splits and circuit.delayed then
    -- In a cycle the pair is not known yet, and what stands in for it cannot be split.
    local peek = circuit.peek
    function circuit.peek(state, dt, _, values) return peek(state, dt, nil, values) end
  end
  return core.new(circuit, not stateless and { start_a, start_b })
end

---@param run_a wire.Run
---@param run_b wire.Run
---@return wire.Run
local function chain(run_a, run_b)
  return function(state, dt, input, values)
    local output, state_a = run_a(state and state[1], dt, input, values)
    local state_b = state and state[2]
    if output ~= nil then output, state_b = run_b(state_b, dt, output, values) end
    return output, (state_a or state_b) and { state_a, state_b }
  end
end

-- The state is the second wire's alone.
---@param run_a wire.Run
---@param run_b wire.Run
---@return wire.Run
local function chain_after_stateless(run_a, run_b)
  return function(state, dt, input, values, peeked)
    local output = run_a(false, dt, input, values)
    if output == nil then return nil, state end
    return run_b(state, dt, output, values, peeked)
  end
end

---@param first Wire
---@param second Wire
---@return Wire
function joins.series(first, second)
  local circuit_a, start_a = core.open(first)
  local circuit_b, start_b = core.open(second)
  local light = circuit_a.stateless
  local circuit = core.around({ circuit_a, circuit_b }, light and chain_after_stateless or chain)
  circuit.stateless = light and circuit_b.stateless
  circuit.direct, circuit.delayed = circuit_a.direct, circuit_a.delayed
  if circuit_b.delayed and (circuit_a.direct or next(circuit_a.needs)) then
    local peek = circuit_b.peek
    circuit.needs, circuit.direct = circuit_b.needs, false
    circuit.delayed = circuit_a.direct or circuit_a.delayed
    circuit.peek = light and not circuit_b.direct and peek or function(state, dt, _, values)
      if not light then state = state and state[2] end
      return peek(state, dt, nil, values)
    end
  end
  if light then return core.new(circuit, start_b) end
  return core.new(circuit, { start_a, start_b })
end

-- A lift of up to three stateless wires, which needs no tables.
---@param apply function
---@param run_a wire.Run
---@param run_b? wire.Run
---@param run_c? wire.Run
---@return wire.Run
local function lift_few(apply, run_a, run_b, run_c)
  return function(_, dt, input, values)
    local a = run_a(false, dt, input, values)
    local b = run_b ~= nil and run_b(false, dt, input, values)
    local c = run_c ~= nil and run_c(false, dt, input, values)
    if a == nil or b == nil or c == nil then return nil, false end
    if run_c then return apply(a, b, c), false end
    if run_b then return apply(a, b), false end
    return apply(a), false
  end
end

---@param apply function
---@param wires Wire[]
---@return Wire
function joins.lift(apply, wires)
  local circuits, starts, count = {}, {}, #wires
  local few = count <= 3
  for i, wire in ipairs(wires) do
    circuits[i], starts[i] = core.open(wire)
    few = few and circuits[i].stateless or false
  end
  return core.new(core.around(circuits, function(...)
    if few then return lift_few(apply, ...) end
    local runs = { ... }
    return function(states, dt, input, values)
      local outputs, all = { nil, nil, nil, nil }, true
      local next_states = false ---@type table|false
      for i = 1, count do
        local output, state = runs[i](states and states[i] or false, dt, input, values)
        outputs[i], all = output, all and output ~= nil
        if state then
          next_states = next_states or {}
          next_states[i] = state
        end
      end
      if not all then return nil, next_states end
      return (apply(table.unpack(outputs, 1, count))), next_states
    end
  end), starts)
end

return joins
