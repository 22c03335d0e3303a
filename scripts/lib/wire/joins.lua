-- Wires made of other wires.
local check = require "moonpool.check"
local core = require "wire.core"

local joins = {}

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
  return core.new(core.around({ circuit_a, circuit_b }, function(run_a, run_b)
    return function(state, dt, input, values)
      local other_input = input
      if splits and input ~= nil then input, other_input = joins.parts_of(input, "wire.both") end
      local a, state_a = run_a(state and state[1], dt, input, values)
      local b, state_b = run_b(state and state[2], dt, other_input, values)
      return merge(a, b), (state_a or state_b) and { state_a, state_b }
    end
  end), { start_a, start_b })
end

---@param first Wire
---@param second Wire
---@return Wire
function joins.series(first, second)
  local circuit_a, start_a = core.open(first)
  local circuit_b, start_b = core.open(second)
  local circuit = core.around({ circuit_a, circuit_b }, function(run_a, run_b)
    return function(state, dt, input, values)
      local output, state_a = run_a(state and state[1], dt, input, values)
      local state_b = state and state[2]
      if output ~= nil then output, state_b = run_b(state_b, dt, output, values) end
      return output, (state_a or state_b) and { state_a, state_b }
    end
  end)
  circuit.direct, circuit.delayed = circuit_a.direct, circuit_a.delayed
  if circuit_b.delayed and (circuit_a.direct or next(circuit_a.needs)) then
    local peek = circuit_b.peek
    circuit.needs, circuit.direct = circuit_b.needs, false
    circuit.delayed = circuit_a.direct or circuit_a.delayed
    function circuit.peek(state, dt, _, values) return peek(state and state[2], dt, nil, values) end
  end
  return core.new(circuit, { start_a, start_b })
end

---@param apply function
---@param wires Wire[]
---@return Wire
function joins.lift(apply, wires)
  local circuits, starts, count = {}, {}, #wires
  for i, wire in ipairs(wires) do circuits[i], starts[i] = core.open(wire) end
  return core.new(core.around(circuits, function(...)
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
