---@meta wire

---An immutable signal function. `a >> b` and `b << a` join two in series, `a & b` gives the pair of
---their outputs, `a | b` the first that produces, and `a .. b` is `a` until it inhibits, then `b`.
---Arithmetic works on the outputs.
---@class Wire
---@operator shr(any): Wire
---@operator shl(any): Wire
---@operator band(any): Wire
---@operator bor(any): Wire
---@operator concat(any): Wire
---@operator add(any): Wire
---@operator sub(any): Wire
---@operator mul(any): Wire
---@operator div(any): Wire
---@operator idiv(any): Wire
---@operator mod(any): Wire
---@operator pow(any): Wire
---@operator unm: Wire
local Wire = {}

---Steps a wire, which itself stays as it is.
---@param dt number
---@param input? any true if left out
---@return any output nil if the wire inhibits
---@return Wire next
function Wire:step(dt, input) end

---Where a wire is wanted, a function stands for `wire.lift` of it, and a number or V is a constant.
---@alias WireLike Wire|number|V|fun(input: any): any

---Motion as signals: what `require "wire"` gives.
---@class WireLibrary
---@field identity Wire outputs its input
---@field time Wire outputs the time for which it has run, this step included
---@field dt Wire outputs the length of the step
---@field never Wire always inhibits
---@field derivative Wire its input's change divided by dt; inhibits at first, and when dt is 0
---@field mouse Wire outputs the mouse's location
local wire = {}

---Always outputs the value.
---@param value any
---@return Wire
function wire.constant(value) end

---Applies a function to the input, or to the outputs of the given wires. A result of nil inhibits.
---@param apply function
---@param ... WireLike
---@return Wire
function wire.lift(apply, ...) end

---Side by side: takes a pair, gives each wire its part, and outputs a pair.
---@param first WireLike
---@param second WireLike
---@return Wire
function wire.both(first, second) end

---Outputs `first`, and then each input a step late.
---@param first any
---@return Wire
function wire.delay(first) end

---Outputs the value that it holds, and then holds `update(input, held)`, unless that is nil.
---@param first any
---@param update fun(input: any, held: any): any
---@return Wire
function wire.const_with(first, update) end

---Outputs the sum of input times dt from before this step.
---@param start number|V
---@return Wire
function wire.integral(start) end

---An integral that takes `rate & extra`, and holds `correct(new_sum, extra)`, unless that is nil.
---@param start number|V
---@param correct fun(sum: any, extra: any): any
---@return Wire
function wire.integral_with(start, correct) end

---Passes its input until `wire.time` would reach `time`, and then inhibits.
---@param time number
---@return Wire
function wire.during(time) end

---Inhibits until `wire.time` would reach `time`, and then passes its input.
---@param time number
---@return Wire
function wire.after(time) end

---Passes the inputs for which `test` holds; with none, those that are not false.
---@param test? fun(input: any): any
---@return Wire
function wire.when(test) end

---An event: passes the input in each step in which `test` begins to hold.
---@param test? fun(input: any): any
---@return Wire
function wire.became(test) end

---An event: passes the input once, in the step that reaches `time`.
---@param time number
---@return Wire
function wire.at(time) end

---An event: passes the input in each step that reaches a multiple of `period`.
---@param period number
---@return Wire
function wire.periodic(period) end

---Outputs the last value of an event; before the first, `start`, or nothing.
---@param event WireLike
---@param start? any
---@return Wire
function wire.hold(event, start) end

---Outputs a total, which each event changes to `add(total, event)` at once.
---@param event WireLike
---@param start any
---@param add fun(total: any, event: any): any
---@return Wire
function wire.accumulate(event, start, add) end

---Is `first` until `event`, which is fed its output, produces. From that very step it is
---`make(event)`.
---@param first WireLike
---@param event WireLike
---@param make fun(event: any): WireLike
---@return Wire
function wire.switch(first, event, make) end

---Gives each named wire its input, and outputs a table of their outputs.
---@param wires table<string, WireLike>
---@return Wire
function wire.network(wires) end

---Outputs what a named wire of the nearest network around it does, in the same step.
---@param name string
---@return Wire
function wire.read(name) end

---Outputs whether a key or a mouse button is down.
---@param button string
---@return Wire
function wire.down(button) end

---An event: passes its input in each tick in which a key or a mouse button is pressed.
---@param button string
---@return Wire
function wire.pressed(button) end

---Makes a scene that steps a wire each tick, and calls `show` with its output unless it inhibits.
---@param signal WireLike
---@param show fun(output: any)
---@return Scene
function wire.scene(signal, show) end

---Steps a wire with each step of a body's world. Its input is the body, and its output a force.
---@param body Body
---@param force WireLike
function wire.drive(body, force) end

return wire
