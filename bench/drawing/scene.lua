-- Draws COUNT things of the kind that WORKLOAD names, in Moonpool. main.lua does the same in LÖVE.
local next_item = require "items"
local count, workload = math.tointeger(os.getenv("COUNT")), os.getenv("WORKLOAD")
clock.rate = 1000

local function bodies(radius)
  local world = World({})
  world:spawn(count, function()
    local x, y, red, green, blue = next_item()
    return { location = V(x, y), radius = radius, color = rgb(red, green, blue), solid = false }
  end)
  return function() world:draw() end
end

local function each(paint)
  local items = {}
  for i = 1, count do
    local x, y, red, green, blue = next_item()
    local at = V(x, y)
    items[i] = { at = at, color = rgb(red, green, blue), to = at + V(40 * red - 20, 40 * blue - 20),
      corners = { at, at + V(16, 4), at + V(6, 14) }, label = "body " .. i }
  end
  return function()
    for i = 1, count do paint(items[i], i) end
  end
end

local BOX = V(12, 6)
local painters = {
  nothing = function() end,
  circles = function(item) draw.circle(item.at, 5, item.color) end,
  lines = function(item) draw.line(item.at, item.to, item.color) end,
  polygons = function(item) draw.polygon(item.corners, item.color) end,
  text = function(item) draw.text(item.label, item.at, item.color) end,
  transforms = function(item, i)
    draw.push()
    draw.translate(item.at)
    draw.rotate(i)
    draw.rect(V.zero, BOX, item.color)
    draw.pop()
  end,
}
local radii = { bodies = 2, specks = 0.4 }
local paint = radii[workload] and bodies(radii[workload]) or each(assert(painters[workload]))

local App = class("App", Scene)

function App:draw()
  paint()
  draw.rect(V(4, 4), V(8, 8), ("#%04xff"):format(clock.tick))
end

return App
