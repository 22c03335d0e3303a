-- Named wires that read each other. A step first works out every output, in an order in which each
-- is known before it is needed; a delayed wire needs nothing for that. Then the delayed wires get
-- their inputs.
local check = require "moonpool.check"
local core = require "wire.core"

local network = {}

---@param name string
---@return Wire
function network.read(name)
  local wire = core.source(function(_, _, _, values)
    if not values then check.fail("wire.read('%s') is in no wire.network", name) end
    return values[name], false
  end)
  local circuit = core.open(wire)
  circuit.needs, circuit.reads = { [name] = true }, { [name] = true }
  return wire
end

---@param circuits table<string, wire.Circuit>
---@return string[]
local function order_of(circuits)
  local order, placed, path = {}, {}, {}
  local function place(name)
    if placed[name] == false then
      local first = #path
      while path[first] ~= name do first = first - 1 end
      check.fail("the cycle %s -> %s has no delayed wire, such as wire.delay or wire.integral",
        table.concat(path, " -> ", first), name)
    end
    if placed[name] then return end
    placed[name], path[#path + 1] = false, name
    for _, needed in ipairs(check.names_of(circuits[name].needs)) do place(needed) end
    placed[name], order[#order + 1] = true, table.remove(path)
  end
  for _, name in ipairs(check.names_of(circuits)) do place(name) end
  return order
end

---@param definitions table
---@return table<string, wire.Circuit>, table<string, any>
local function open_all(definitions)
  local circuits, states = {}, {}
  for name, value in pairs(definitions) do
    check.that(type(name) == "string", name, "a name in a network", "a string")
    circuits[name], states[name] = core.open(core.wire_of(value, ("the network's %s"):format(name)))
  end
  for _, name in ipairs(check.names_of(circuits)) do
    for _, read in ipairs(check.names_of(circuits[name].reads)) do
      if not circuits[read] then
        check.unknown(("%s reads a wire that the network lacks,"):format(name), read,
          check.names_of(circuits))
      end
    end
  end
  return circuits, states
end

---@param names string[] in order
---@param circuits wire.Circuit[]
---@param whole boolean whether the next state is wanted too
---@return wire.Run
local function stepper(names, circuits, whole)
  local count, peeks, runs, late = #names, {}, {}, {}
  for i, circuit in ipairs(circuits) do
    peeks[i], runs[i] = circuit.peek ~= core.show_state and circuit.peek, circuit.run
    if whole and circuit.peek ~= circuit.run then late[#late + 1] = i end
  end
  local late_count = #late
  if not whole and count == 2 and not (peeks[1] or peeks[2]) then
    -- A position and a velocity, which is what most nested networks are.
    local first, second = names[1], names[2]
    return function(states) return { [first] = states[1], [second] = states[2] }, false end
  end
  return function(states, dt, input, _, peeked)
    peeked = late_count == count and peeked
    -- Making the tables large enough at once is much quicker than letting them grow.
    local values = peeked or count <= 2 and { a = nil, b = nil }
      or { a = nil, b = nil, c = nil, d = nil }
    local next_states = whole and (count <= 2 and { nil, nil } or { nil, nil, nil, nil })
    for i = 1, peeked and 0 or count do
      local peek = peeks[i]
      if peek then
        local value, state = peek(states[i], dt, input, values)
        values[names[i]] = value
        if whole then next_states[i] = state end
      else
        values[names[i]] = states[i]
      end
    end
    for position = 1, late_count do
      local i = late[position]
      local _, state = runs[i](states[i], dt, input, values, values[names[i]])
      next_states[i] = state
    end
    return values, next_states
  end
end

---@param definitions table<string, any>
---@return Wire
function network.new(definitions)
  local by_name, states_by_name = open_all(definitions)
  local names, circuits, states = order_of(by_name), {}, {}
  for i, name in ipairs(names) do circuits[i], states[i] = by_name[name], states_by_name[name] end
  local run = stepper(names, circuits, true)
  local circuit = core.around(circuits, function() return run end)
  for _, member in ipairs(circuits) do
    if member.peek ~= member.run then
      circuit.peek = stepper(names, circuits, false)
      break
    end
  end
  circuit.needs, circuit.reads = core.NO_NAMES, core.NO_NAMES
  circuit.delayed = not circuit.direct and circuit.peek ~= run
  return core.new(circuit, states)
end

return network
