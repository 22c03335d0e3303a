-- A game made of impacts: each brick is a wall that removes itself when it is hit.
-- It plays by itself until you steer with the left and right keys. R starts again.
window.title = "Breakout"

local COLORS = { "#ffb347", "#ff8a5c", "#ff5d73", "#e86bc1", "#b678ff", "#4f8cff", "#5ce1c6" }
local COLUMNS, BRICK, PADDLE_Y = 14, V(50, 20), 560
local SPEED = param("speed", 560, { min = 150, max = 1200 })

local Block = class("Block", Wall)

function Block:draw()
  draw.rect(self.location, self.size, self.color)
end

local Brick = class("Brick", Block)

function Brick:on_hit()
  self:remove()
  scene.bricks = scene.bricks - 1
end

local Paddle = class("Paddle", Block)

-- The further from the middle a ball lands, the more it is turned.
function Paddle:on_hit(ball, hit)
  local off_centre = (hit.location.x - self.location.x) / self.size.x
  ball.velocity = V(0, -SPEED):rotate(2 * off_centre)
end

local Ball = class("Ball", Body)
Ball.radius, Ball.solid, Ball.trail, Ball.color = 7, false, 20, "#e8ecf4"

function Ball:serve()
  self.location = V(random(200, 600), PADDLE_Y - 30)
  self.velocity = V(0, -SPEED):rotate(random(-0.8, 0.8))
end

function Ball:update()
  if self.location.y > PADDLE_Y + 25 then self:serve() end
end

local App = class("App", Scene)

function App:init()
  self.world = World({ bounds = { V.zero, V(800, 700) }, edges = "bounce" })
  self.paddle = Paddle(self.world, { location = V(400, PADDLE_Y), size = V(120, 12) })
  for row, color in ipairs(COLORS) do
    for column = 1, COLUMNS do
      local location = V(400, 70) + V(column - (COLUMNS + 1) / 2, row) * (BRICK + V(4, 4))
      Brick(self.world, { location = location, size = BRICK, color = color })
    end
  end
  self.bricks = #COLORS * COLUMNS
  for _ = 1, param("balls", 3, { min = 1, max = 20 }) do Ball(self.world):serve() end
end

-- Where the paddle should go: as the keys say, or under the ball that will come down first.
function App:target()
  local x, soonest = self.paddle.location.x, math.huge
  if self.by_hand then
    return x + (keyboard.down("right") and 12 or 0) - (keyboard.down("left") and 12 or 0)
  end
  for ball in self.world:bodies() do
    local wait = (PADDLE_Y - ball.location.y) / ball.velocity.y
    if wait > 0 and wait < soonest then x, soonest = ball.location.x, wait end
  end
  return x + 80 * (noise(clock.time) - 0.5)
end

function App:update(dt)
  if self.bricks == 0 then self:init() end
  local x = self.paddle.location.x
  local move = clamp(self:target(), 60, 740) - x
  self.paddle.velocity = V(move / dt, 0):limit(1200)
  self.world:step(dt)
  plot("bricks", self.bricks)
end

function App:button_down(button)
  if button == "r" then self:restart() end
  if button == "left" or button == "right" then self.by_hand = true end
end

return App
