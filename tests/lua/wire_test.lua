-- Wires: the values of each one, the arrow laws, feedback, and what mistakes say.
local check = require "check"
local wire = require "wire"
local read = wire.read

local function show(value)
  if type(value) == "number" then return ("%.12g"):format(value) end
  if type(value) ~= "table" then return value == nil and "-" or tostring(value) end
  local parts = {}
  for key, part in pairs(value) do parts[#parts + 1] = key .. "=" .. show(part) end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

-- `inputs` is a list, or a number of steps. A dash stands for inhibition.
local function trace(signal, inputs, dt)
  local outputs, listed = {}, type(inputs) == "table"
  for i = 1, listed and #inputs or inputs do
    local output
    if listed then
      output, signal = signal:step(dt or 1, inputs[i])
    else
      output, signal = signal:step(dt or 1, i)
    end
    outputs[i] = show(output)
  end
  return table.concat(outputs, " ")
end

local function gives(signal, inputs, expected, dt)
  check.equal(trace(signal, inputs, dt), expected)
end

local function double(x) return 2 * x end
local function is_even(x) return x % 2 == 0 end
local function add(a, b) return a + b end

check.test("the basics", function()
  gives(wire.constant(false), 2, "false false")
  gives(wire.time, 3, "1 2 3")
  gives(wire.dt, 1, "0.5", 0.5)
  gives(wire.delay(9), 3, "9 1 2")
  gives(wire.delay(true) >> wire.delay(true), { false, false, 1, 2, 3 }, "true true false false 1")
  gives(wire.lift(double) >> double, 2, "4 8")
  gives(double << wire.time, 2, "2 4")
  gives(wire.time & double, 1, "{1=1,2=2}")
  gives(wire.both(double, wire.delay(0)), { { 1, 2 }, { 3, 4 } }, "{1=2,2=0} {1=6,2=2}")
  gives(wire.lift(math.max, wire.time, 2, wire.delay(5)), 3, "5 2 3")
  gives(wire.lift(add, wire.after(2), wire.time), 2, "- 4")
  check.equal(wire.identity:step(1), true)
end)

check.test("arithmetic, with numbers and vectors on either side", function()
  gives(-(2 * wire.time ^ 2 - 1) / 2 % 5, 2, "4.5 1.5")
  gives(V(1, 2) * wire.time + V(1, 1), 2, "V(2, 3) V(3, 5)")
  gives(wire.time * V(1, 0) - wire.after(2), 2, "- V(0, -2)")
end)

check.test("calculus", function()
  gives(wire.integral(0), { 2, 2, 2 }, "0 2 4")
  gives(V(2, 4) >> wire.integral(V(1, 1)), 2, "V(1, 1) V(2, 3)", 0.5)
  gives(wire.derivative, { 1, 4, 9 }, "- 3 5")
  gives(wire.derivative, { V(0, 0), V(1, 2) }, "- V(2, 4)", 0.5)
  gives(wire.derivative, 2, "- -", 0)
  gives((2 & wire.identity) >> wire.integral_with(0, math.min), { 9, 3, 9, 9 }, "0 2 3 5")
  gives(wire.const_with(7, function(x, held) return is_even(x) and x + held or nil end), 5,
    "7 7 9 9 13")
end)

check.test("inhibition", function()
  gives(wire.during(2), 3, "1 - -")
  gives(wire.after(2), 3, "- 2 3")
  gives(wire.when(is_even), 4, "- 2 - 4")
  gives(wire.when(), { false, true }, "- true")
  gives(wire.when(is_even) >> wire.time, 4, "- 1 - 2")
  gives(wire.never | wire.when(is_even) | -wire.time, 4, "-1 2 -3 4")
  gives((wire.during(3) >> 7) .. (wire.during(2) >> 8) .. wire.time, 5, "7 7 8 1 2")
  for _, rate in ipairs({ 10, 60, 144 }) do
    check.equal(#trace(wire.during(2) >> 1, 3 * rate, 1 / rate):gsub("[^1]", ""), 2 * rate - 1)
    check.equal(#trace(wire.periodic(0.5) >> 1, 9 * rate, 1 / rate):gsub("[^1]", ""), 18)
  end
end)

check.test("events", function()
  gives(wire.became(is_even), { 2, 4, 5, 6 }, "2 - - 6")
  gives(wire.at(2), 4, "- 2 - -")
  gives(wire.at(0), 2, "1 -")
  gives(wire.periodic(1.5), 6, "- 2 3 - 5 6")
  gives(wire.hold(wire.periodic(2)), 5, "- 2 2 4 4")
  gives(wire.hold(wire.at(2), 0), 3, "0 2 2")
  gives(wire.accumulate(wire.periodic(2), 10, add), 4, "10 12 12 16")
  gives(wire.switch(wire.time, wire.at(3), function(time) return time * 10 + wire.time end), 4,
    "1 2 31 32")
  local function always(count)
    return wire.switch(count, wire.identity, function() return always(count + 1) end)
  end
  gives(always(0), 3, "1 2 3")
end)

check.test("a network's wires read each other in one instant, and networks nest", function()
  gives(wire.network({ a = read "z" + 1, m = read "a" * read "z", z = wire.identity }), 2,
    "{a=2,m=2,z=1} {a=3,m=6,z=2}")
  local counter = wire.network({ count = (read "count" + wire.identity) >> wire.delay(0) })
  gives(counter, 4, "{count=0} {count=1} {count=3} {count=6}")
  local function count_of(values) return values.count end
  gives(wire.network({ total = read "gain" >> counter >> count_of, gain = read "total" + 1 })
    >> function(values) return values.total end, 5, "0 1 3 7 15")
  gives(wire.network({ x = read "x" >> (wire.integral(1) + wire.time) }), 3, "{x=2} {x=5} {x=11}")
  gives(wire.network({ a = wire.during(2) >> 5, b = read "a" >> wire.delay(0) }), 3,
    "{a=5,b=0} {b=5} {b=5}")
  gives(wire.network({ x = ((read "x" >> wire.delay(0)) + 1 >> wire.during(3)) .. 9 }), 3,
    "{x=1} {x=2} {x=9}")
end)

check.test("a spring fed back follows its recurrence", function()
  local spring = wire.network({
    position = read "velocity" >> wire.integral(1),
    velocity = -4 * read "position" >> wire.integral(0),
  })
  local position, velocity, values = 1, 0
  for _ = 1, 100 do
    values, spring = spring:step(0.01)
    check.equal(values.position, position)
    position, velocity = position + velocity * 0.01, velocity + -4 * position * 0.01
  end
end)

local function random_wire(depth)
  local number = math.random(4)
  if depth == 0 then
    return random.pick({ wire.identity, wire.time, wire.delay(number), wire.integral(number),
      wire.derivative, wire.during(number + 3), wire.after(number), wire.periodic(number),
      wire.when(is_even), wire.constant(number), wire.lift(double) })
  end
  local a, b = random_wire(math.random(0, depth - 1)), random_wire(math.random(0, depth - 1))
  return random.pick({ a >> b, a + b, a | b, a .. b, wire.hold(a, number),
    wire.accumulate(a, 0, add), wire.switch(a, wire.when(is_even), function() return b end),
    wire.network({ x = (read "x" + wire.hold(a, 0)) >> wire.delay(0) })
      >> function(values) return values.x end })
end

check.test("the arrow laws hold for random wires", function()
  local arr, id = wire.lift, wire.identity
  local function first(signal) return wire.both(signal, id) end
  local function left(pair) return pair[1] end
  local function regroup(pair) return { pair[1][1], { pair[1][2], pair[2] } } end
  local function successor(x) return x + 1 end
  for _ = 1, 300 do
    local f, g, h, inputs = random_wire(3), random_wire(3), random_wire(3), {}
    for i = 1, 12 do inputs[i] = math.random(9) end
    local function same(source, a, b)
      check.equal(trace(source >> a, inputs), trace(source >> b, inputs))
    end
    local pair = id & wire.time
    same(id, id >> f, f)
    same(id, f >> id, f)
    same(id, (f >> g) >> h, f >> (g >> h))
    same(f, arr(function(x) return successor(double(x)) end), arr(double) >> successor)
    same(pair, first(arr(double)), arr(function(p) return { double(p[1]), p[2] } end))
    same(pair, first(f >> g), first(f) >> first(g))
    same(pair, first(f) >> left, left >> f)
    same(pair, first(f) >> wire.both(id, double), wire.both(id, double) >> first(f))
    same(pair & 3, first(first(f)) >> regroup, regroup >> first(f))
    same(id, f & g, (id & id) >> wire.both(f, g))
    same(id, (f | g) | h, f | (g | h))
    same(id, (f .. g) .. h, f .. (g .. h))
    same(id, wire.never | f, f)
    -- Stepping changes nothing, at any point in a wire's life.
    local _, later = f:step(1, 2)
    check.equal(trace(later, inputs), trace(later, inputs))
  end
end)

check.test("a million steps with switching take constant memory", function()
  local function lap()
    return (wire.during(3) >> 0) .. wire.switch(wire.time, wire.at(20), lap)
  end
  local signal = wire.network({ lap = lap(), sum = read "lap" >> wire.integral(0) })
  local function memory_after(steps)
    for _ = 1, steps do signal = select(2, signal:step(1)) end
    collectgarbage()
    collectgarbage()
    return collectgarbage("count")
  end
  local early = memory_after(10000)
  assert(memory_after(1000000) < early + 16)
  assert(signal:step(1).sum > 1e6)
end)

check.test("a wire drives a body", function()
  local world, updates = World(), 0
  local body = Body(world, { mass = 2, update = function() updates = updates + 1 end })
  wire.drive(body, wire.during(3) >> V(4, 0))
  wire.drive(body, function(self) return V(0, self.mass) end)
  for _ = 1, 5 do world:step(1) end
  check.equal(body.velocity, V(4, 5))
  check.equal(updates, 5)
end)

check.test("mistakes are errors at the author's line", function()
  local mistakes = {
    ["a -> b -> c -> a"] = function()
      wire.network({ a = read "b", b = read "c" + 1, c = read "d" * read "a", d = wire.time })
    end,
    ["a -> a"] = function() wire.network({ a = read "a" >> wire.derivative }) end,
    ["did you mean 'speed'"] = function() wire.network({ speed = read "sped" }) end,
    ["in no wire.network"] = function() read("a"):step(1) end,
    ["the network's a"] = function() wire.network({ a = "b" }) end,
    ["wire.network's argument"] = function() wire.network(wire.time) end,
    ["right side of >>"] = function() return wire.time >> nil end,
    ["left side of |"] = function() return {} | wire.time end,
    ["wire.integral's start"] = function() wire.integral() end,
    ["input of wire.integral"] = function() wire.integral(0):step(1) end,
    ["a pair"] = function() wire.integral_with(0, add):step(1, 2) end,
    ["wire.delay's first output"] = function() wire.delay(wire.time) end,
    ["wire.lift's argument 3"] = function() wire.lift(add, 1, nil) end,
    ["wire.during's argument"] = function() wire.during(0 / 0) end,
    ["above 0"] = function() wire.periodic(0) end,
    ["wire.when's argument"] = function() wire.when(wire.time) end,
    ["switch's function"] = function() wire.switch(1, wire.identity, function() end):step(1) end,
    ["reads 'x'"] = function() wire.switch(1, 1, function() return read "x" end):step(1) end,
    ["step's dt"] = function() wire.time:step(-1) end,
    ["so call it: wire.integral(...)"] = function() return wire.time >> wire.integral end,
    ["a wire beside *"] = function() (wire.down("a") * 3):step(1) end,
    ["a wire beside +"] = function() (1 + (wire.time & 1)):step(1) end,
    ["a wire beside -"] = function() (-wire.down("a")):step(1) end,
    ["colon"] = function() wire.time.step(1) end,
    ["cannot be changed"] = function() wire.time.value = 1 end,
    ["did you mean 'integral'"] = function() return wire.intergal end,
    ["did you mean 'space'"] = function() wire.down("spcae") end,
    ["a body"] = function() wire.drive(World(), V.zero) end,
    ["wire.scene's second"] = function() wire.scene(wire.time) end,
  }
  for text, mistake in pairs(mistakes) do check.fails(mistake, text) end
end)

check.test("a cycle can pass through delays that are side by side", function()
  local function advance(pair) return { pair[2], pair[1] + pair[2] } end
  local fibonacci = wire.network({
    pair = read "pair" >> advance >> wire.both(wire.delay(0), wire.delay(1)),
  })
  gives(fibonacci >> function(now) return now.pair[2] end, 6, "1 1 2 3 5 8")
end)

check.test("floor division works on wires", function() gives(wire.time // 2, 4, "0 1 1 2") end)
