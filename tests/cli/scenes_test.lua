-- One physical fact for each bundled scene, and the controls of those that have their own.
local cli = require "cli"
local desktop = require "desktop"
local shell = require "shell"

local G = 9.8

local function near(actual, expected, tolerance)
  local is_near = math.abs(actual - expected) <= tolerance
  if not is_near then error(("got %s, expected %s ± %s"):format(actual, expected, tolerance), 2) end
end

local function arguments(scene, ticks, settings)
  local words = { scene, "--headless", "--ticks", ticks }
  for name, value in pairs(settings or {}) do
    table.insert(words, ("--set=%s=%s"):format(name, value))
  end
  return words
end

-- Runs a scene, and returns the values of each series that it plotted.
local function plotted(scene, ticks, settings)
  cli.succeeds({ "--csv", "plots.csv", table.unpack(arguments(scene, ticks, settings)) })
  local names, series = {}, {}
  for line in cli.read("plots.csv"):gmatch("[^\n]+") do
    local is_header, column = #names == 0, 0
    for cell in (line .. ","):gmatch("([^,]*),") do
      column = column + 1
      if is_header then
        names[column], series[cell] = cell, {}
      elseif cell ~= "" then
        table.insert(series[names[column]], (assert(tonumber(cell), cell)))
      end
    end
  end
  return series
end

-- Copies a scene, with `probe` to run after each update. It sees `self` and its world's `bodies`.
local function with_probe(scene, probe)
  local source = shell.read("../../scripts/scenes/" .. scene .. ".lua")
  cli.write("probed.lua", "local App = (function() " .. source .. [[ end)()
    local update = App.update
    function App:update(dt)
      update(self, dt)
      local bodies = {}
      if self.world then
        for body in self.world:bodies() do table.insert(bodies, body) end
      end
      ]] .. probe .. " end return App")
  return "probed.lua"
end

local function probed(scene, ticks, settings, probe)
  return plotted(with_probe(scene, probe), ticks, settings)
end

local function last(values)
  return values[#values]
end

local function highest(values, from)
  return math.max(table.unpack(values, from))
end

local function lowest(values, from)
  return math.min(table.unpack(values, from))
end

local function steady(values, tolerance)
  near(highest(values), values[1], tolerance)
  near(lowest(values), values[1], tolerance)
end

local covered = {}

local function fact(scene, claim, check)
  covered[scene] = true
  cli.test(scene .. ": " .. claim, function() check(scene) end)
end

fact("billiards", "felt takes the same speed from the cue ball in each tick", function(scene)
  local speeds = plotted(scene, 70, { power = 1 })["cue ball's speed"]
  near(highest(speeds), 1, 1e-12)
  for tick = 50, 70 do near(speeds[tick - 1] - speeds[tick], 0.3 / 60, 1e-12) end
end)

fact("bouncing_wire", "a bounce keeps restitution squared of the height", function(scene)
  near(highest(plotted(scene, 150).height, 60), 4.25 * 0.85 ^ 2, 0.002)
end)

fact("breakout", "bricks fall, and the balls keep their speed", function(scene)
  local run = probed(scene, 600, {}, [[plot("energy", self.world:kinetic_energy())]])
  assert(last(run.bricks) < run.bricks[1] - 10)
  near(run.energy[1], 3 * 560 ^ 2 / 2, 1e-6)
  steady(run.energy, 1e-6)
end)

fact("buoyancy", "the share of a ball that is under water is its density", function(scene)
  local heights = plotted(scene, 1200, { waves = 0, thickness = 6 })
  for _, density in ipairs({ 0.1, 0.3, 0.5, 0.7, 0.9 }) do
    local angle = 2 * math.acos(last(heights[tostring(density)]) / 0.48)
    near((angle - math.sin(angle)) / (2 * math.pi), density, 1e-4)
  end
  near(last(heights["1.3"]), -3.4 + 0.48, 0.02)
end)

fact("cloth", "in still air, the threads at the pegs bear its whole weight", function(scene)
  local run = probed(scene, 300, { wind = 0, damping = 5 }, [[
    local pull = 0
    for column = 1, 31, 6 do
      local top = self.knots[1]
      for _, knot in pairs({ top[column - 1], top[column + 1], self.knots[2][column] }) do
        local thread = top[column].location - knot.location
        pull = pull + 6000 * (thread - thread:with_length(0.125)).y
      end
    end
    plot("pull", pull)]])
  near(last(run.pull) / ((31 * 20 - 6) * G), 1, 0.01)
end)

fact("cradle", "the last ball rises as high as the first began", function(scene)
  local run = plotted(scene, 100, { lifted = 1 })
  local height = 3.6 * (1 - math.cos(math.rad(35)))
  near(highest(run.last), height, 0.002 * height)
  near(highest(run.first, 45), 0, 0.002 * height)
end)

fact("double_pendulum", "the paths part, and the energy stays", function(scene)
  local run = plotted(scene, 600, { pendulums = 2 })
  near(run.total[1], 3 * G * (1 - math.cos(math.rad(135))), 0.05)
  steady(run.total, 0.001 * run.total[1])
  assert(highest(run.gap) > 100 * run.gap[1])
end)

fact("drag_and_boost", "with idle bands, every ball falls freely", function(scene)
  local falling = probed(scene, 100, { drag = 0, boost = 0 }, [[
    plot("fall", self.world:momentum().y)
    local mass = 0
    for _, ball in ipairs(bodies) do mass = mass + ball.mass end
    plot("mass", mass)]])
  near((last(falling.fall) - falling.fall[1]) / falling.mass[1], 99 * 0.005, 1e-9)
end)

fact("drag_minimal", "the inverse of the speed grows steadily", function(scene)
  local speeds = plotted(scene, 300).speed
  near((1 / speeds[300] - 1 / speeds[200]) / 100, 0.01, 1e-4)
end)

fact("drag_scripted", "with idle bands, a ball falls freely", function(scene)
  local falling = probed(scene, 100, { drag = 0, boost = 0 }, [[
    plot("fall", self.balls[1].velocity.y)]])
  near(last(falling.fall) - falling.fall[1], 99 * 0.005, 1e-9)
end)

fact("flock", "birds that align come to fly one way, and others do not", function(scene)
  local function order(alignment)
    return last(plotted(scene, 300, { birds = 60, sight = 100, alignment = alignment }).order)
  end
  assert(order(10) > 0.8)
  near(order(0), 0, 3 / math.sqrt(60))
end)

fact("force_law", "a central force keeps angular momentum", function(scene)
  local spin = probed(scene, 200, { planets = 3, exponent = 1.5 }, [[
    plot("spin", (bodies[1].location - window.size / 2):cross(bodies[1].velocity))]]).spin
  steady(spin, 1e-9 * spin[1])
end)

fact("fountain", "drops number rate times life, and rise to v²/2g", function(scene)
  local run = probed(scene, 200, { drops_a_tick = 4, spread = 0 }, [[
    local top = 0
    for _, drop in ipairs(bodies) do top = math.max(top, drop.location.y) end
    plot("top", top)]])
  near(last(run.drops), 4 * 60 * 2.5, 4)
  near(highest(run.top), 0.2 + 10 ^ 2 / (2 * G) - 0.01, 0.01)
end)

fact("galaxy", "the stars' pull on each other keeps angular momentum", function(scene)
  local spin = probed(scene, 120, { stars = 200 }, [[
    local spin = 0
    for _, star in ipairs(bodies) do
      spin = spin + star.mass * star.location:cross(star.velocity)
    end
    plot("spin", spin)]]).spin
  assert(spin[1] > 0.1)
  steady(spin, 1e-9)
end)

fact("galperin", "the impacts count out pi", function(scene)
  cli.equal(last(plotted(scene, 3600, { digits = 3 }).impacts), 314)
end)

fact("galton", "the beads land in a bell curve", function(scene)
  local run = probed(scene, 360, { beads = 400 }, [[
    local moments = { 0, 0, 0, 0 }
    for _, bin in ipairs(self.landed) do
      for power = 1, 4 do moments[power] = moments[power] + bin ^ power / #self.landed end
    end
    plot("count", #self.landed)
    for power = 1, 4 do plot("moment " .. power, moments[power]) end]])
  local count, variance = last(run.count), last(run["moment 2"])
  cli.equal(count, 400)
  -- Each within three standard errors of a normal distribution's.
  near(last(run["moment 1"]) / variance ^ 0.5, 0, 3 * math.sqrt(1 / count))
  near(last(run["moment 3"]) / variance ^ 1.5, 0, 3 * math.sqrt(15 / count))
  near(last(run["moment 4"]) / variance ^ 2, 3, 3 * math.sqrt(24 / count))
end)

fact("gas", "impacts keep the energy", function(scene)
  local energy = plotted(scene, 60).energy
  near(energy[1], 56 * 500 ^ 2 / 2, 1e-3)
  steady(energy, 1e-3)
end)

fact("million", "in still air, each tick takes the same share of the speed", function(scene)
  local speeds = probed(scene, 10, { bodies = 1000, speed = 0, whirl = 0 }, [[
    if clock.tick == 1 then bodies[1].velocity = V(100, 0) end
    plot("speed", bodies[1].velocity.x)]]).speed
  near(last(speeds), 100 * (1 - 12 / 60) ^ 9, 1e-9)
end)

fact("orbits", "a year is the 1.5th power of the orbit's half length", function(scene)
  local run = plotted(scene, 280)
  for i = 1, 5 do
    local distances, axis, tick = run["planet " .. i], 0.4 + 0.3 * i, 2
    while distances[tick] > distances[tick - 1] do tick = tick + 1 end
    while distances[tick + 1] < distances[tick] do tick = tick + 1 end
    near(tick, axis ^ 1.5 / 0.7 * 60, 1)
    near(highest(distances), axis * 1.4, 0.002 * axis)
  end
end)

fact("pile", "the balls come to rest", function(scene)
  local energy = plotted(scene, 1200, { balls = 20 }).energy
  assert(highest(energy) > 10)
  near(last(energy), 0, 1e-4)
end)

fact("piston", "squeezed slowly, temperature times free area stays the same", function(scene)
  local run = plotted(scene, 900, { molecules = 200, period = 30, stroke = 0.5 })
  local radius = 70 / math.sqrt(200)
  local function invariant(tick)
    -- To first order, each disc keeps the others out of twice its own area.
    local area = (run.length[tick] - 2 * radius) * (280 - 2 * radius)
    return run.temperature[tick] * (area - 2 * math.pi * 70 ^ 2)
  end
  near(last(run.length), 330, 0.01)
  near(invariant(900) / invariant(1), 1, 0.05)
end)

fact("projectile", "the range is v² sin 2θ / g, and less in air", function(scene)
  local run = plotted(scene, 180)
  cli.equal(#run["range in vacuum"], 7)
  for i, range in ipairs(run["range in vacuum"]) do
    near(range, 14 ^ 2 * math.sin(2 * math.rad(5 + 10 * i)) / G, 1e-9)
    assert(run["range in air"][i] < 0.9 * range)
  end
end)

fact("springs", "at resonance, the swing is the bar's times √(1 + k / c²)", function(scene)
  local heights = plotted(scene, 600, { damping = 2 })["middle weight"]
  local swing = (highest(heights, 540) - lowest(heights, 540)) / 2
  near(swing / 0.12, math.sqrt(1 + (2 * math.pi / 2) ^ 2), 0.03)
end)

fact("terminal_velocity", "the speed follows tanh up to the terminal one", function(scene)
  local run = plotted(scene, 240)
  for mass = 1, 7 do
    local terminal = math.sqrt(mass * G / 2.5)
    for tick, speed in ipairs(run[mass .. " kg"]) do
      near(speed, terminal * (1 - 2 / (math.exp(2 * G * tick / 180 / terminal) + 1)), 1e-9)
    end
  end
end)

for _, name in ipairs({ "two_balls", "two_balls_wires" }) do
  fact(name, "equal balls swap their velocities", function(scene)
    local run = plotted(scene, 360)
    near(run.x1[360] - run.x1[300], -0.1, 1e-9)
    near(run.x2[360] - run.x2[300], 0.2, 1e-9)
  end)
end

fact("walker", "the mean squared distance is the number of steps", function(scene)
  local run = plotted(scene, 30)
  -- The square has a deviation as large as its mean, so this is three standard errors.
  near(last(run["mean squared distance"]) / last(run.steps), 1, 3 / math.sqrt(1000))
end)

cli.test("every bundled scene has a fact and a slider", function()
  for scene in cli.succeeds({ "list" }):gmatch("([^\t\n]+)\t") do
    assert(covered[scene], scene .. " has no fact in this file")
    cli.contains(shell.read("../../scripts/scenes/" .. scene .. ".lua"), "param(")
  end
end)

cli.test("a click in billiards shoots towards the mouse", function()
  local window <close> = desktop.open({ with_probe("billiards", [[
    self.patience = math.max(self.patience, 1)
    local velocity = self.cue.velocity
    if velocity.y > 10 * math.abs(velocity.x) then print("up") end]]) })
  window:click(217, 150)
  window:await("^up$")
end)

cli.test("the keys take breakout's paddle to each side", function()
  local window <close> = desktop.open({ with_probe("breakout", [[
    if self.by_hand then print(("%.0f"):format(self.paddle.location.x)) end]]) })
  for _, side in ipairs({ { "Left", "^60$" }, { "Right", "^740$" } }) do
    window:key_down(side[1])
    window:await(side[2])
    window:key_up(side[1])
  end
end)

cli.finish()
