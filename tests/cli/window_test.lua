-- The keyboard, the mouse and the picture, in a real window.
local cli = require "cli"
local desktop = require "desktop"

local BUTTONS = [[
window.size, window.background = V(400, 300), "black"
function App:button_down(button) print("down " .. button) end
function App:button_up(button) print("up " .. button) end
]]

local function open(methods)
  cli.write("a.lua", cli.scene(BUTTONS .. methods))
  return desktop.open({ "a.lua" })
end

local function grab(window, x, y)
  window:point(x, y)
  window:press()
  window:await("^down mouse_left$")
end

local function let_go(window)
  window:release()
  window:await("^up mouse_left$")
end

cli.test("keys reach the scene by name, and Ctrl+Q closes", function()
  local window <close> = open [[
    window.title = "雨 $(x) %s"
    function App:draw() if keyboard.down("a") then draw.circle(V(50, 50), 20, "red") end end]]
  cli.equal(window:title(), "雨 $(x) %s")
  cli.equal(window:size(), "400x" .. 300 + desktop.BAR_HEIGHT)
  for key, name in pairs({ r = "r", space = "space", Left = "left", ["7"] = "7" }) do
    window:key(key)
    window:await("^down " .. name .. "$")
    window:await("^up " .. name .. "$")
  end
  window:key_down("a")
  window:await_pixel(50, 50, "#ff0000")
  window:key_up("a")
  window:await_pixel(50, 50, "#000000")
  local status, output = window:quit()
  cli.equal(status, 0)
  assert(not output:find("down q"))
end)

cli.test("a key can restart and quit", function()
  local window <close> = open [[
    function App:init() print("first", random()) end
    function App:button_down(button) if button == "r" then self:restart() else self:quit() end end]]
  window:await("^first")
  window:key("r")
  local second = window:await("^first.*") .. "\n"
  cli.equal(second, cli.succeeds({ "a.lua", "--headless", "--ticks", 0, "--seed", 2 }))
  window:key("x")
  cli.equal(window.process:finish(), 0)
end)

cli.test("the mouse drags a ball out of a band, then the band", function()
  local window <close> = open [[
    function App:init()
      self.world = World()
      self.band = Zone(self.world,
        { location = V(200, 100), size = V(400, 60), color = "blue", draggable = true })
      self.ball = Body(self.world, { location = V(100, 100), radius = 10, color = "red" })
      self.post = Body(self.world, { location = V(20, 20), radius = 10, fixed = true })
    end
    function App:button_up(button)
      print("up " .. button)
      self.ball.velocity = V.zero
      print(self.band.location:round(6), self.ball.location:round(6), self.post.location)
    end]]
  grab(window, 103, 100)
  window:point(303, 250)
  window:await_pixel(300, 250, "#ff0000")
  let_go(window)
  cli.equal(window:await("^V.*"), "V(200, 100)\tV(300, 250)\tV(20, 20)")
  grab(window, 50, 90)
  window:point(60, 170)
  window:await_pixel(50, 200, "#0000ff")
  let_go(window)
  cli.equal(window:await("^V%b()"), "V(210, 180)")
  grab(window, 20, 20)
  window:point(60, 60)
  let_go(window)
  cli.equal(window:await("V%b()$"), "V(20, 20)")
end)

cli.test("a released ball keeps the mouse's velocity", function()
  local window <close> = open [[
    clock.rate = 20
    function App:init()
      self.world = World()
      self.ball = Body(self.world, { location = V(100, 100), radius = 10 })
    end
    function App:update()
      self.world:step(1)
      print("velocity", self.ball.velocity:unpack())
    end]]
  grab(window, 100, 100)
  window:release_at(200, 50)
  window:await("^up mouse_left$")
  local x, y = window:await("^velocity\t(.*)\t(.*)")
  assert(tonumber(x) > 0 and math.abs(x + 2 * y) < 1e-9, x .. ", " .. y)
end)

cli.test("a held ball pushes others out of its way", function()
  local window <close> = open [[
    function App:init()
      self.world = World()
      Zone(self.world, { friction = 1e6 })
      Body(self.world, { location = V(50, 100), radius = 10, color = "red" })
      self.first = Body(self.world, { location = V(100, 100), radius = 10 })
      self.second = Body(self.world, { location = V(130, 100), radius = 10 })
    end
    function App:button_up() print("at", self.first.location.x, self.second.location.x) end]]
  grab(window, 50, 100)
  window:point(200, 100)
  window:await_pixel(200, 100, "#ff0000")
  window:release()
  local first, second = window:await("^at\t(.*)\t(.*)")
  assert(tonumber(first) > 215 and second - first > 15, first .. ", " .. second)
end)

cli.test("a dragged wall pushes a ball, and a box is taken by its inside", function()
  local window <close> = open [[
    function App:init()
      self.world = World()
      self.wall = Wall(self.world,
        { from = V(50, 20), to = V(50, 180), color = "red", draggable = true })
      self.box = Wall(self.world, { location = V(50, 250), size = V(40, 40), draggable = true })
      self.post = Wall(self.world, { from = V(300, 200), to = V(300, 280) })
      self.ball = Body(self.world, { location = V(100, 100), radius = 10, restitution = 0 })
    end
    function App:button_up(button)
      print("up " .. button)
      print(self.wall.from:round(6), self.wall.velocity, self.ball.location.x > 205,
        self.box.location:round(6), self.post.from)
    end]]
  grab(window, 53, 30)
  window:point(203, 30)
  window:await_pixel(200, 40, "#ff0000")
  let_go(window)
  cli.equal(window:await("^V.*"), "V(200, 20)\tV(0, 0)\ttrue\tV(50, 250)\tV(300, 200)")
  grab(window, 50, 250)
  window:point(120, 240)
  let_go(window)
  grab(window, 300, 240)
  window:point(350, 240)
  let_go(window)
  cli.equal(window:await("V%b()\tV%b()$"), "V(120, 240)\tV(300, 200)")
end)

cli.test("a draggable link is dragged by its pivot, and only that", function()
  local window <close> = open [[
    function App:init()
      self.world = World()
      local function post(x, y) return Body(self.world, { location = V(x, y), fixed = true }) end
      self.free = Rod(self.world,
        { a = post(50, 200), b = V(50, 50), color = "red", draggable = true })
      self.held = Rod(self.world, { a = V(300, 50), b = post(300, 200) })
      Rod(self.world, { a = post(100, 280), b = post(200, 280), draggable = true })
    end
    function App:button_up(button)
      print("up " .. button)
      print(self.free.b:round(6), self.held.a)
    end]]
  grab(window, 52, 50)
  window:point(152, 80)
  window:await_pixel(150, 80, "#ff0000")
  let_go(window)
  for _, place in ipairs({ { 300, 50 }, { 150, 280 } }) do
    grab(window, place[1], place[2])
    window:point(350, 150)
    let_go(window)
    cli.equal(window:await("^V.*"), "V(150, 80)\tV(300, 50)")
  end
end)

cli.test("a spring zigzags if it has room, and a string sags if it is slack", function()
  local window <close> = open [[
    function App:init()
      self.world = World()
      local function link(Kind, y, span, options)
        options.a, options.color = V(50, y), "white"
        options.b = Body(self.world, { location = V(50 + span, y), radius = 0, fixed = true })
        Kind(self.world, options)
      end
      link(Spring, 20.5, 20, { stiffness = 1 })
      link(Spring, 60.5, 200, { stiffness = 1 })
      link(Rod, 100.5, 200, { length = 250 })
      link(Rod, 140.5, 200, { slack = true })
      link(Rod, 180.5, 200, { slack = true, length = 250 })
    end]]
  window:await_pixel(60, 20, "#ffffff")
  local function shows(x, y) return window:pixel(x, y) ~= "#000000" end
  assert(shows(50, 22) and not shows(60, 23), "a pivot's mark, and a plain line")
  assert(shows(65, 54) and shows(73, 66) and not shows(65, 60), "teeth")
  assert(shows(150, 100) and shows(150, 140), "a rod and a taut string are straight")
  assert(shows(150, 245) and not shows(150, 180), "a sag")
end)

cli.test("a body that has turned shows a spoke, with or without a draw method", function()
  local window <close> = open [[
    function App:init()
      self.world = World()
      self.plain = Body(self.world, { location = V(100, 100.5), radius = 40, color = "white" })
      Body(self.world,
        { location = V(200.5, 100), radius = 40, color = "white", angle = math.pi / 2 })
    end
    function App:button_down()
      self.plain.color = "red"
      self.plain.draw = function(body) Body.draw(body) end
    end]]
  for _, plain in ipairs({ "#ffffff", "#ff0000" }) do
    window:await_pixel(120, 100, plain)
    cli.equal(window:pixel(200, 120), "#1a1e28")
    cli.equal(window:pixel(200, 80), "#ffffff")
    window:key("x")
  end
end)

cli.test("a ball can be removed while it is held", function()
  local window <close> = open [[
    function App:init()
      self.world = World()
      self.ball = Body(self.world, { location = V(100, 100), radius = 10, color = "red" })
    end
    function App:draw()
      self.world:draw()
      if keyboard.down("x") and not self.ball.removed then
        self.ball:remove()
        Body(self.world, { location = V(20, 20), radius = 10, color = "lime" })
      end
    end]]
  grab(window, 100, 100)
  window:key_down("x")
  window:await_pixel(20, 20, "#00ff00")
  window:key_up("x")
  window:point(200, 200)
  let_go(window)
  cli.equal(window:pixel(20, 20), "#00ff00")
  cli.equal(window:quit(), 0)
end)

cli.test("a drag too quick for the clock still arrives", function()
  local window <close> = open [[
    clock.rate = 2
    function App:init() self.draggables = { { location = V(100, 100) } } end
    function App:button_up() print(self.draggables[1].location) end]]
  window:point(100, 100)
  window:press()
  window:release_at(250, 200)
  cli.equal(window:await("^V.*"), "V(250, 200)")
end)

cli.test("plain objects are dragged in the scene's units", function()
  local window <close> = open [[
    window.view = { V(-2, 1.5), V(2, -1.5) }
    function App:init() self.draggables = { { location = V.zero, radius = 0.2 } } end
    function App:draw() draw.circle(self.draggables[1].location, 0.2, "lime") end]]
  grab(window, 200, 150)
  window:point(300, 50)
  window:await_pixel(300, 50, "#00ff00")
  let_go(window)
  cli.equal(window:pixel(200, 150), "#000000")
end)

cli.test("the bands of the bundled scenes can be dragged", function()
  for _, name in ipairs({ "drag_and_boost", "drag_scripted" }) do
    local window <close> = desktop.open({ name })
    local function is_blue()
      local red, blue = window:pixel(400, 20):match("#(..)..(..)")
      return tonumber(blue, 16) > tonumber(red, 16) + 30
    end
    assert(not is_blue())
    -- A passing ball may be caught in the band's place.
    cli.eventually(function()
      window:point(400, 180)
      window:press()
      window:point(400, 20)
      local moved = is_blue()
      window:release()
      return moved
    end, true)
    cli.equal(window:quit(), 0)
  end
end)

cli.test("resizing scales the picture and the mouse, not the scene", function()
  local window <close> = open [[
    function App:draw() draw.rect(V(350, 250), V(20, 20), "red") end
    function App:button_down() print(window.size, mouse.location, mouse.down("left")) end]]
  window:await_pixel(350, 250, "#ff0000")
  window:resize(1000, 600 + desktop.BAR_HEIGHT)
  window:await_pixel(800, 500, "#ff0000")
  window:point(800, 500)
  window:press()
  window:release()
  cli.equal(window:await("^V.*"), "V(400, 300)\tV(350, 250)\ttrue")
end)

cli.finish()
