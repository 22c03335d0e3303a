-- Every kind of work that threads share, at a size at which they do. Under ThreadSanitizer a race
-- is an error; in any build the result must be that of one thread.
local cli = require "cli"

local HEAD = [[
local App = class("App", Scene)
window.size = V(200, 200)
local function place(i, across, gap) return V(i % across + 0.6, i // across + 0.6) * gap end
function App:draw()
  self.world:draw()
  print(("%a %a %a"):format(self.world:kinetic_energy(), self.world:momentum():unpack()))
end
function App:init()
]]

local CASES = {
  { "particles in zones that watch, push and follow a law", [[
    local world = World({ gravity = V(0, 9), edges = "wrap", max_speed = 900 })
    world:spawn(9001, function(i)
      return { location = V.rand() * 200, velocity = V.rand() * 400, solid = false,
        trail = i % 100 == 0 and 3 or 0 }
    end)
    Zone(world, { location = V(50, 50), radius = 40, drag_coefficient = -0.1, friction = 2 })
    Zone(world, { location = V(90, 90), size = V(9, 9),
      on_enter = function(_, body) print(body.mass) end })
    Zone(world, { force = function(_, body) return body.velocity * -noise(body.location.x) end })
  ]] },
  { "attraction", [[
    local world = World({ attraction = 9, softening = 1 })
    world:spawn(1500, function() return { location = V.rand() * 200, solid = false } end)
  ]] },
  { "a gas among walls, zones and particles", [[
    local world = World({ edges = "bounce" })
    world:spawn(9001, function(i)
      return { location = place(i, 99, 2), velocity = V.rand() * 40 - 20, radius = 0.5,
        solid = i % 9 > 0 }
    end)
    Wall(world, { from = V(9, 9), to = V(190, 150), velocity = V(1, 0), on_hit = function() end })
    Zone(world, { location = V(50, 50), radius = 30, damping = 1, on_exit = function() end })
  ]] },
  { "a pile", [[
    local world = World({ gravity = V(0, -9), edges = "bounce" })
    world:spawn(12000, function(i)
      return { location = place(i, 199, 0.999), radius = 0.5, restitution = 0, friction = 0.3 }
    end)
  ]] },
  { "many webs that strike each other and a wall", [[
    local world = World({ gravity = V(0, 9), edges = "bounce" })
    Wall(world, { from = V(0, 31), to = V(200, 31) })
    Zone(world, { location = V(50, 20), radius = 20, drag_coefficient = -0.1 })
    local anchor = Body(world, { location = V(100, 190), fixed = true })
    for chain = 0, 59 do
      local last = chain % 3 == 0 and anchor or V(chain * 3 + 5, 20)
      for i = 1, 6 do
        local body = Body(world, { location = V(chain * 3 + 5, 20 + 2 * i), radius = 0.9,
          velocity = V.rand() * 60 - 30, restitution = chain % 2 })
        if chain % 4 == 0 then
          Spring(world, { a = last, b = body, stiffness = 1e3 })
        else
          Rod(world, { a = last, b = body, slack = i == 3 })
        end
        last = body
      end
    end
  ]] },
}

-- ThreadSanitizer does not see the loads and stores of wider vectors.
local function run(threads, ...)
  return cli.succeeds({ "a.lua", "--headless", "--ticks", 4, "--timeout", 0, "--threads", threads,
    environment = { MOONPOOL_INSTRUCTIONS = "baseline" }, ... })
end

for _, case in ipairs(CASES) do
  cli.test(case[1], function()
    cli.write("a.lua", HEAD .. case[2] .. "self.world = world end return App")
    cli.equal(run(4), run(1))
  end)
end

cli.finish()
