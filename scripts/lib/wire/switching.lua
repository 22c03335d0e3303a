-- Wires that turn into other wires. Their state is a phase, and one that turns into another such
-- wire takes over its phase, so that any number of switches needs no more memory than one.
local check = require "moonpool.check"
local core = require "wire.core"

---@class wire.Plan
---@field main wire.Circuit
---@field event? wire.Circuit is fed the main output
---@field successor? fun(event: any): Wire called on the event; with none, when the main inhibits

---A phase is { plan, the main wire's state, the event's state }.
---@alias wire.Phase [wire.Plan, any, any]

local switching = {}

---@type table<wire.Circuit, true>
local switches = setmetatable({}, { __mode = "k" })

---@param wire Wire
---@return wire.Phase
local function phase_of(wire)
  local circuit, state = core.open(wire)
  return switches[circuit] and state or { { main = circuit }, state, false }
end

---@param mode "run"|"peek"
---@return wire.Run
local function stepper(mode)
  return function(phase, dt, input, values)
    local switched = false
    while true do
      local plan, event, event_state = phase[1], nil, phase[3]
      local output, state = plan.main[mode](phase[2], dt, input, values)
      if not plan.event then
        event = plan.successor and output == nil or nil
      elseif output ~= nil then
        event, event_state = plan.event[mode](event_state, dt, output, values)
        -- What caused one switch would otherwise cause the next, without end.
        if event ~= nil and switched then event, event_state = nil, phase[3] end
        switched = switched or event ~= nil
      end
      if event == nil then return output, { plan, state, event_state } end
      phase = phase_of(plan.successor(event))
    end
  end
end

local run, peek = stepper("run"), stepper("peek")

---@param parts wire.Circuit[]
---@param phase wire.Phase
---@return Wire, wire.Circuit
local function switch_wire(parts, phase)
  local circuit = core.around(parts, function() return run end)
  switches[circuit] = true
  return core.new(circuit, phase), circuit
end

---@param first Wire
---@param second Wire
---@return Wire
function switching.sequence(first, second)
  local main, state = core.open(first)
  local plan = { main = main, successor = function() return second end }
  local wire, circuit = switch_wire({ main, (core.open(second)) }, { plan, state, false })
  circuit.peek = peek
  return wire
end

-- What it will turn into is not known, so it counts as needing its input and all that it reads.
---@param first Wire
---@param event Wire
---@param make fun(event: any): any
---@return Wire
function switching.switch(first, event, make)
  local main, state = core.open(first)
  local trigger, event_state = core.open(event)
  local plan = { main = main, event = trigger }
  local wire, circuit = switch_wire({ main, trigger }, { plan, state, event_state })
  local known = circuit.reads
  circuit.needs, circuit.direct, circuit.delayed = known, true, false
  function plan.successor(value)
    local successor = core.wire_of(make(value), "the result of a switch's function")
    for name in pairs(core.open(successor).reads) do
      if not known[name] then
        check.fail("a wire that is switched to reads '%s', which the first one does not; "
          .. "give it to the switch as its input", name)
      end
    end
    return successor
  end
  return wire
end

return switching
