-- Wires: motion as signals. scripts/types/wire.lua says what each name here does.
local check = require "moonpool.check"
local core = require "wire.core"
local input = require "moonpool.input"
local joins = require "wire.joins"
local network = require "wire.network"
local switching = require "wire.switching"
require "wire.operators"

-- Times are sums of steps, so one counts as reached when it is within this share of a step.
local EARLY = 1e-4

local wire = {}
local type, parts_of = type, joins.parts_of

-- A quick test for every step; any userdata but a V then fails in the arithmetic.
local is_quantity = { number = true, userdata = true }

---@param value any
---@param what string
local function check_given(value, what)
  check.that(value ~= nil and getmetatable(value) ~= core.metatable, value, what, "a plain value")
end

---@param value any
---@param what string
local function check_quantity(value, what)
  check.that(type(value) == "number" or native.is_vector(value), value, what, "a number or a V")
end

---@param value any
---@param what string
local function check_time(value, what)
  check.that(type(value) == "number" and value >= 0, value, what, "a time that is not negative")
end

wire.identity = core.primitive(function(_, _, value) return value, false end)

wire.time = core.source(function(time, dt) return time + dt, time + dt end, 0)

wire.dt = core.source(function(_, dt) return dt, false end)

wire.never = core.constant(nil)

---@param value any
---@return Wire
function wire.constant(value)
  check_given(value, "wire.constant's value")
  return core.constant(value)
end

---@param apply function
---@param ... WireLike
---@return Wire
function wire.lift(apply, ...)
  core.check_function(apply, "wire.lift's first argument")
  local wires = { ... }
  for i = 1, select("#", ...) do
    wires[i] = core.wire_of(wires[i], ("wire.lift's argument %d"):format(i + 1))
  end
  return #wires == 0 and core.wire_of(apply, "") or joins.lift(apply, wires)
end

---@param first WireLike
---@param second WireLike
---@return Wire
function wire.both(first, second)
  return joins.alongside(core.wire_of(first, "wire.both's first wire"),
    core.wire_of(second, "wire.both's second wire"), joins.pair_of, true)
end

---@param first any
---@return Wire
function wire.delay(first)
  check_given(first, "wire.delay's first output")
  return core.delayed(function(held, _, value) return held, value end, first)
end

---@param first any
---@param update fun(input: any, held: any): any
---@return Wire
function wire.const_with(first, update)
  check_given(first, "wire.const_with's first output")
  core.check_function(update, "wire.const_with's second argument")
  return core.delayed(function(held, _, value)
    value = update(value, held)
    if value == nil then return held, held end
    return held, value
  end, first)
end

---@param start number|V
---@return Wire
function wire.integral(start)
  check_quantity(start, "wire.integral's start")
  return core.delayed(function(sum, dt, rate)
    if not is_quantity[type(rate)] then check_quantity(rate, "the input of wire.integral") end
    return sum, sum + rate * dt
  end, start)
end

---@param start number|V
---@param correct fun(sum: any, extra: any): any
---@return Wire
function wire.integral_with(start, correct)
  check_quantity(start, "wire.integral_with's start")
  core.check_function(correct, "wire.integral_with's second argument")
  return core.delayed(function(sum, dt, pair)
    local rate, extra = nil, nil
    if type(pair) == "table" then rate, extra = pair[1], pair[2] end
    if extra == nil or not is_quantity[type(rate)] then
      check_quantity(parts_of(pair, "wire.integral_with"), "the rate of wire.integral_with")
    end
    local new_sum = sum + rate * dt
    return sum, correct(new_sum, extra) or new_sum
  end, start)
end

wire.derivative = core.primitive(function(last, dt, value)
  if not is_quantity[type(value)] then check_quantity(value, "the input of wire.derivative") end
  if not last or dt == 0 then return nil, value end
  return (value - last) / dt, value
end, false)

---@param time number
---@param passes_after boolean
---@return Wire
local function gate(time, passes_after)
  return core.primitive(function(elapsed, dt, value)
    elapsed = elapsed + dt
    if (elapsed + dt * EARLY >= time) == passes_after then return value, elapsed end
    return nil, elapsed
  end, 0)
end

---@param time number
---@return Wire
function wire.during(time)
  check_time(time, "wire.during's argument")
  return gate(time, false)
end

---@param time number
---@return Wire
function wire.after(time)
  check_time(time, "wire.after's argument")
  return gate(time, true)
end

---@param test any
---@param what string
---@return fun(value: any): any
local function test_of(test, what)
  if test == nil then return function(value) return value end end
  core.check_function(test, what)
  return test
end

---@param test? fun(input: any): any
---@return Wire
function wire.when(test)
  test = test_of(test, "wire.when's argument")
  return core.primitive(function(_, _, value)
    if test(value) then return value, false end
    return nil, false
  end)
end

---@param test? fun(input: any): any
---@return Wire
function wire.became(test)
  test = test_of(test, "wire.became's argument")
  return core.primitive(function(held, _, value)
    if not test(value) then return nil, false end
    if held then return nil, true end
    return value, true
  end, false)
end

---@param time number
---@return Wire
function wire.at(time)
  check_time(time, "wire.at's argument")
  return gate(time, true) >> wire.became(function() return true end)
end

---@param period number
---@return Wire
function wire.periodic(period)
  check.that(type(period) == "number" and period > 0, period, "wire.periodic's argument",
    "a time above 0")
  return core.primitive(function(elapsed, dt, value)
    elapsed = elapsed + dt
    local laps = (elapsed + dt * EARLY) // period
    if laps < 1 then return nil, elapsed end
    return value, elapsed - laps * period
  end, 0)
end

---@param event Wire
---@param add fun(total: any, event: any): any
---@param start any
---@return Wire
local function fold(event, add, start)
  local inner, first_state = core.open(event)
  return core.new(core.around({ inner }, function(run)
    return function(state, dt, value, values)
      local occurrence, event_state = run(state[1], dt, value, values)
      local total = state[2]
      if occurrence ~= nil then total = add(total, occurrence) end
      return total, { event_state, total }
    end
  end), { first_state, start })
end

---@param event WireLike
---@param start? any
---@return Wire
function wire.hold(event, start)
  return fold(core.wire_of(event, "wire.hold's event"), function(_, value) return value end, start)
end

---@param event WireLike
---@param start any
---@param add fun(total: any, event: any): any
---@return Wire
function wire.accumulate(event, start, add)
  check_given(start, "wire.accumulate's start")
  core.check_function(add, "wire.accumulate's third argument")
  return fold(core.wire_of(event, "wire.accumulate's event"), add, start)
end

---@param first WireLike
---@param event WireLike
---@param make fun(event: any): WireLike
---@return Wire
function wire.switch(first, event, make)
  core.check_function(make, "wire.switch's third argument")
  return switching.switch(core.wire_of(first, "wire.switch's first wire"),
    core.wire_of(event, "wire.switch's event"), make)
end

---@param wires table<string, WireLike>
---@return Wire
function wire.network(wires)
  check.that(type(wires) == "table" and not getmetatable(wires), wires, "wire.network's argument",
    "a table of named wires")
  return network.new(wires)
end

---@param name string
---@return Wire
function wire.read(name)
  check.that(type(name) == "string", name, "wire.read's argument", "the name of a wire")
  return network.read(name)
end

wire.mouse = core.source(function() return input.location(), false end)

---@param button string
---@return Wire
function wire.down(button)
  input.check_name(button, "wire.down's argument")
  return core.source(function() return input.held[button] == true, false end)
end

---@param button string
---@return Wire
function wire.pressed(button)
  input.check_name(button, "wire.pressed's argument")
  return core.primitive(function(last, _, value)
    local tick = input.pressed_at[button]
    if tick ~= clock.tick or tick == last then return nil, last end
    return value, tick
  end, false)
end

---@param signal WireLike
---@param show fun(output: any)
---@return Scene
function wire.scene(signal, show)
  core.check_function(show, "wire.scene's second argument")
  local WireScene = class("WireScene", Scene)
  WireScene.first_wire, WireScene.show = core.wire_of(signal, "wire.scene's wire"), show
  function WireScene:init() self.wire = self.first_wire end
  function WireScene:update(dt) self.output, self.wire = self.wire:step(dt) end
  function WireScene:draw()
    if self.output ~= nil then self.show(self.output) end
  end
  return WireScene
end

---@param body Body
---@param force WireLike
function wire.drive(body, force)
  check.that(type(body) == "table" and body.is_a and body:is_a(Body), body,
    "wire.drive's first argument", "a body")
  local signal, update = core.wire_of(force, "wire.drive's force"), body.update
  function body.update(self, dt)
    if update then update(self, dt) end
    if self.removed then return end
    local output
    output, signal = signal:step(dt, self)
    if output == nil then return end
    check.that(native.is_vector(output), output, "the output of wire.drive's wire", "a V")
    self:apply_force(output)
  end
end

for name, value in pairs(wire) do
  if type(value) == "function" then core.makers[value] = name end
end

return setmetatable(wire, {
  __index = function(_, key) check.unknown("wire has no", key, check.names_of(wire)) end,
})
