-- Draws in LÖVE what scene.lua draws in Moonpool. Bodies are sprites, placed anew in each frame as
-- moving ones would be.
local next_item = require "items"
local count, workload = tonumber(os.getenv("COUNT")), os.getenv("WORKLOAD")
local graphics = love.graphics
graphics.setNewFont(16)
graphics.setLineWidth(1.5)

local items = {}
for i = 1, count do
  local x, y, red, green, blue = next_item()
  items[i] = { x = x, y = y, red = red, green = green, blue = blue, label = "body " .. i }
end

local function sprites(radius)
  local side = math.ceil(2 * radius)
  local pixels = love.image.newImageData(side, side)
  pixels:mapPixel(function(x, y)
    local gap = math.sqrt((x + 0.5 - side / 2) ^ 2 + (y + 0.5 - side / 2) ^ 2)
    return 1, 1, 1, math.min(math.max(radius + 0.5 - gap, 0), 1)
  end)
  local batch = graphics.newSpriteBatch(graphics.newImage(pixels), count, "stream")
  return function()
    batch:clear()
    for i = 1, count do
      local item = items[i]
      batch:setColor(item.red, item.green, item.blue)
      batch:add(item.x - side / 2, item.y - side / 2)
    end
    graphics.setColor(1, 1, 1)
    graphics.draw(batch)
  end
end

local function each(paint)
  return function()
    for i = 1, count do
      local item = items[i]
      graphics.setColor(item.red, item.green, item.blue)
      paint(item.x, item.y, item, i)
    end
  end
end

local painters = {
  nothing = function() end,
  circles = function(x, y) graphics.circle("fill", x, y, 5) end,
  lines = function(x, y, item)
    graphics.line(x, y, x + 40 * item.red - 20, y + 40 * item.blue - 20)
  end,
  polygons = function(x, y) graphics.polygon("fill", x, y, x + 16, y + 4, x + 6, y + 14) end,
  text = function(x, y, item) graphics.print(item.label, x, y) end,
  transforms = function(x, y, _, i)
    graphics.push()
    graphics.translate(x, y)
    graphics.rotate(i)
    graphics.rectangle("fill", -6, -3, 12, 6)
    graphics.pop()
  end,
}
local radii = { bodies = 2, specks = 0.4 }
local paint = radii[workload] and sprites(radii[workload]) or each(assert(painters[workload]))

-- LÖVE's own loop would sleep for a millisecond in each frame.
function love.run()
  local frame = 0
  return function()
    frame = frame + 1
    love.event.pump()
    graphics.clear(0, 0, 0)
    paint()
    graphics.setColor(math.floor(frame / 256) / 255, frame % 256 / 255, 1)
    graphics.rectangle("fill", 0, 0, 8, 8)
    graphics.present()
  end
end
