-- The bundled scenes that are made of wires, and wires on the mouse and keys.
local cli = require "cli"
local desktop = require "desktop"
local shell = require "shell"

local function rows(scene, rate, edits)
  local text = shell.read("../../scripts/scenes/" .. scene .. ".lua")
  for old, new in pairs(edits or {}) do
    local count
    text, count = text:gsub(old, new)
    cli.equal(count, 1)
  end
  cli.write("a.lua", ("clock.rate = %d "):format(rate) .. text)
  cli.succeeds({ "a.lua", "--headless", "--ticks", 20 * rate, "--csv", "a.csv" })
  local list = {}
  for first, second in cli.read("a.csv"):gmatch("\n%d+,[^,]+,([^,\n]+),?([^\n]*)") do
    list[#list + 1] = { tonumber(first), tonumber(second) }
  end
  cli.equal(#list, 20 * rate)
  return list
end

cli.test("two_balls_wires stays within a step's travel of two_balls", function()
  for _, speeds in ipairs({ { 0.2, -0.1 }, { 0.2, 0.05 }, { -0.1, -0.3 }, { 9, -7 } }) do
    local edits = {
      ["V%(0%.2, 0%)"] = ("V(%.2f, 0.0)"):format(speeds[1]),
      ["V%(%-0%.1, 0%)"] = ("V(%.2f, 0.0)"):format(speeds[2]),
    }
    for _, rate in ipairs({ 7, 30, 60, 144 }) do
      local exact, wired = rows("two_balls", rate, edits), rows("two_balls_wires", rate, edits)
      for tick, row in ipairs(exact) do
        for ball = 1, 2 do
          local travel = math.abs(speeds[3 - ball]) / rate
          assert(math.abs(wired[tick][ball] - row[ball]) <= travel + 1e-9, tick .. " at " .. rate)
        end
        assert(wired[tick][2] - wired[tick][1] > 0.1 - 1e-9, "they overlap")
      end
    end
  end
end)

cli.test("bouncing_wire keeps 0.85 squared of its height at each bounce", function()
  local heights, apex, count = rows("bouncing_wire", 600), 4.25, 0
  for tick = 2, #heights - 1 do
    local height = heights[tick][1]
    if height > 0.1 and height > heights[tick - 1][1] and height >= heights[tick + 1][1] then
      apex, count = apex * 0.85 ^ 2, count + 1
      assert(math.abs(height - apex) < 1e-4, height .. " is not " .. apex)
    end
  end
  cli.equal(count, 11)
end)

cli.test("a scene of wires follows the mouse and the keys, and takes an edit", function()
  local text = [[
    local wire = require "wire"
    window.size, window.background = V(400, 300), "black"
    local function show(now)
      draw.circle(now.place, 20, now.lit and "red" or "blue")
      if now.count then print("count " .. now.count) end
    end
    local count = wire.accumulate(wire.pressed("space"), 0, function(total) return total + 1 end)
    return wire.scene(wire.network({
      place = wire.mouse,
      lit = wire.down("a"),
      count = wire.lift(math.max, count, wire.pressed("space") >> 0),
    }), show)]]
  cli.write("a.lua", text)
  local window <close> = desktop.open({ "a.lua" })
  window:point(60, 70)
  window:await_pixel(60, 70, "#0000ff")
  window:key_down("a")
  window:await_pixel(60, 70, "#ff0000")
  window:key("space")
  window:await("^count 1$")
  cli.write("a.lua", (text:gsub('"red"', '"lime"')))
  window:await_pixel(60, 70, "#00ff00")
  window:key_up("a")
  window:key("space")
  window:await("^count 2$")
end)

cli.finish()
