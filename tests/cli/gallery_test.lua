-- The gallery, its pictures, and files dropped on the window.
local cli = require "cli"
local desktop = require "desktop"
local shell = require "shell"

local GALLERY_SIZE, COLUMNS = "1100x" .. 760 + desktop.BAR_HEIGHT, 4
local ACCENT, ERROR = "#6cb8ff", "#ff7a7a"
local PICTURES = shell.ask({ "realpath", "../../docs/images/gallery" })

local function scenes()
  local list = {}
  for name, summary in cli.succeeds({ "list" }):gmatch("([^\t]+)\t([^\n]+)\n") do
    local path = "../../scripts/scenes/" .. name .. ".lua"
    local title = shell.read(path):match('window%.title = "(.-)"') or name .. ".lua"
    list[#list + 1] = { name = name, summary = summary, path = path, title = title }
  end
  return list
end

local function await_gallery(window, size)
  window:await_title("Moonpool")
  cli.eventually(function() return window:size() end, size or GALLERY_SIZE)
end

-- Says what tick it is at, and which keys it gets.
local function write_reporter(name, title)
  cli.write(name, cli.scene(([[
    window.title, window.size = %q, V(500, 300)
    function App:init() print("init", window.title) end
    function App:button_down(button) print("down", button, clock.tick) end
    function App:button_up(button) print("up", button) end]]):format(title)))
end

cli.test("each scene has a small picture of its present code, and a row in the manual", function()
  local page = shell.read("../../docs/gallery.md")
  for _, entry in ipairs(scenes()) do
    local picture = shell.read(("%s/%s.png"):format(PICTURES, entry.name)) or ""
    local checksum = shell.ask({ "sha256sum", entry.path }):match("%x+")
    assert(picture:find(checksum, 1, true), entry.name .. " has changed: run ./dev gallery")
    assert(#picture < 64000, entry.name .. "'s picture is too large")
    cli.contains(page:gsub("\\|", "|"), "/" .. entry.name .. ".png", entry.summary)
  end
  cli.equal(select(2, page:gsub("<img", "")), #scenes())
end)

cli.test("with no display, it says what works without one", function()
  cli.fails({}, 1, "no display", "moonpool list", "--headless", "moonpool new")
  for _, option in ipairs({ "--trust", "--ticks=3", "--set=a=1", "--csv=a.csv" }) do
    cli.fails({ option }, 2, "name a scene")
  end
end)

cli.test("a card shows its scene's picture", function()
  local window <close> = desktop.open({})
  await_gallery(window)
  local list = scenes()
  local function difference(name)
    return tonumber(cli.ask("convert", "(", "shot.ppm", "-crop", "239x179+297+98", "+repage", ")",
      ("%s/%s.png"):format(PICTURES, name), "-resize", "40x30!", "-metric", "RMSE", "-compare",
      "-format", "%[distortion]", "info:"))
  end
  window:await_pixel(23, 200, ACCENT)
  window:capture("shot.ppm")
  local own = difference(list[2].name)
  assert(own < 0.03, own)
  for _, entry in ipairs(list) do assert(difference(entry.name) >= own, entry.name) end
  cli.equal(window:quit(), 0)
end)

cli.test("keys and clicks run scenes, and a key and a button lead back", function()
  local window <close> = desktop.open({})
  local list = scenes()
  await_gallery(window)
  window:key("Escape", "F5", "ctrl+r", "Up", "Left", "Right", "Down", "Return")
  window:await_title(list[2 + COLUMNS].title)
  window:key("ctrl+g")
  await_gallery(window)
  window:click(150, 200)
  window:await_title(list[1].title)
  cli.eventually(function() return window:size() ~= GALLERY_SIZE end, true)
  cli.eventually(function()
    if window:title() ~= "Moonpool" then window:click(20, window:size():match("%d+$") - 18) end
    return window:title()
  end, "Moonpool")
  await_gallery(window)
  window:key(list[#list].name:sub(1, 1), "End", "Next", "space")
  window:await_title(list[#list].title)
  cli.equal(window:quit(), 0)
end)

cli.test("it reflows to the window, scrolls, and keeps its size", function()
  local window <close> = desktop.open({})
  local list = scenes()
  await_gallery(window)
  window:resize(320, 400)
  window:await_pixel(297, 200, ACCENT)
  for _ = 1, 4 * #list do window:click(150, 100, 5) end
  window:click(150, 200)
  window:await_title(list[#list].title)
  window:key("ctrl+g")
  await_gallery(window, "320x400")
  window:key("Home", "Down", "Return")
  window:await_title(list[2].title)
end)

cli.test("a scene waits behind the gallery, and gets none of its keys", function()
  write_reporter("a.lua", "A")
  local window <close> = desktop.open({ "a.lua" })
  window:key_down("x")
  window:await("^down\tx")
  window:key("ctrl+g")
  await_gallery(window)
  window:key_up("x")
  window:key("Right", "g", "Escape")
  window:await_title("A")
  window:await("^up\tx")
  window:await_size(500, 300 + desktop.BAR_HEIGHT)
  window:key("z")
  window:await("^up\tz")
  local _, output = window:quit()
  cli.equal(output:gsub("\t%d+", ""), "init\tA\ndown\tx\nup\tx\ndown\tz\nup\tz\n")
end)

cli.test("a file dropped on the gallery or on a scene runs, and is watched", function()
  write_reporter("my 池/a%20.lua", "A")
  write_reporter("b.lua", "B")
  local window <close> = desktop.open({})
  window:drop("my 池/a%20.lua")
  window:await_title("A")
  window:drop("b.lua")
  window:await_title("B")
  write_reporter("b.lua", "C")
  window:await_title("C")
  local status, output = window:quit()
  cli.equal(status, 0)
  cli.equal(output, "init\tA\ninit\tB\n")
end)

cli.test("a bad dropped file shows its error, and the scene runs on", function()
  write_reporter("a.lua", "A")
  cli.write("syntax.lua", "local a =\n= 1")
  cli.write("setup.lua", cli.scene "function App:init() error('in the set-up') end")
  cli.write("tick.lua", cli.scene "function App:draw() error('in the tick') end")
  cli.write("photo.png", "\137PNG\0\0")
  cli.write("folder/endless.lua", "while true do end")
  local window <close> = desktop.open({ "a.lua" })
  window:drop("folder/endless.lua")
  for name, message in pairs({ ["syntax.lua"] = ":2: ", ["setup.lua"] = ":1: in the set%-up",
    ["tick.lua"] = ":1: in the tick", ["photo.png"] = ": the file is binary",
    folder = ": this is a folder", ["gone.lua"] = ": there is no such file" }) do
    window:drop(name)
    window:await(name .. message)
    window:await_pixel(11, 270, ERROR)
    window:key("x")
    window:await("^down\tx")
    window:await_pixel(11, 270, "#14171f")
  end
  local status, output = window:quit()
  cli.equal(status, 0)
  cli.equal(select(2, output:gsub("init\t", "")), 1)
end)

cli.test("a bad file dropped on the gallery leaves it working", function()
  cli.write("a.lua", "return 1 +")
  local window <close> = desktop.open({})
  window:drop("a.lua")
  window:await("a.lua:1: ")
  window:await_pixel(11, 720, ERROR)
  window:click(400, 200) -- on a card, but it only hides the error
  window:key("Return")
  window:await_title(scenes()[1].title)
end)

cli.test("--trust and --set do not pass to a dropped file", function()
  cli.write("a.lua", cli.scene 'print("ran", io ~= nil, param("size", 1))')
  cli.write("b.lua", cli.read("a.lua"))
  local window <close> = desktop.open({ "a.lua", "--trust", "--set", "size=2" })
  cli.equal(window:await("^ran\t(.*)"), "true\t2")
  window:drop("b.lua")
  cli.equal(window:await("^ran\t(.*)"), "false\t1")
  cli.equal(window:quit(), 0)
end)

cli.finish()
