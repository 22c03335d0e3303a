-- Real windows, on an X server of the test file's own that lasts until cli.finish.
local cli = require "cli"
local shell = require "shell"

local desktop = { BAR_HEIGHT = 36, SIDE_WIDTH = 300, PAUSE_X = 104 }

local server, display

local function start_server()
  local process = shell.start({ "Xvfb", "-displayfd", 1, "-screen", 0, "1280x1024x24",
    "-nolisten", "tcp", "-noreset", patience = 10 * shell.PATIENCE })
  server = setmetatable({}, { __gc = function() local _ <close> = process end })
  display = ":" .. process:await("^%d+$")
end

-- The variables with which a program finds the server. The mouse is put out of its way.
function desktop.environment()
  if not server then start_server() end
  local environment = { DISPLAY = display }
  shell.ask({ "xdotool", "mousemove", 1279, 1023, environment = environment })
  return environment
end

local function ask(...)
  return shell.ask({ environment = { DISPLAY = display }, ... })
end

local Window = {}
Window.__index = Window

-- Runs Moonpool and waits for its window, which gets the keyboard. Keep it in a <close> variable.
function desktop.open(arguments)
  local command = cli.command(arguments)
  command.environment = desktop.environment()
  local window = setmetatable({ process = shell.start(command) }, Window)
  cli.eventually(function()
    local search = { "xdotool", "search", "--onlyvisible", "--class", "Moonpool" }
    search.environment = command.environment
    window.id = shell.run(search).out:match("%d+")
    return window.id ~= nil
  end, true)
  ask("xdotool", "windowfocus", window.id)
  return window
end

-- Reads on to the next line of output or errors that matches a Lua pattern; gives the captures.
function Window:await(pattern)
  return self.process:await(pattern)
end

-- Keys have xdotool's names: "r", "space", "Left", "ctrl+q".
function Window:key(...)
  ask("xdotool", "key", ...)
end

function Window:key_down(key)
  ask("xdotool", "keydown", key)
end

function Window:key_up(key)
  ask("xdotool", "keyup", key)
end

-- In the window's own pixels.
function Window:point(x, y)
  ask("xdotool", "mousemove", "--window", self.id, x, y)
end

function Window:press(button)
  ask("xdotool", "mousedown", button or 1)
end

function Window:release(button)
  ask("xdotool", "mouseup", button or 1)
end

-- Buttons 4 and 5 turn the wheel up and down.
function Window:click(x, y, button)
  ask("xdotool", "mousemove", "--window", self.id, x, y, "click", button or 1)
end

-- Moves and lets go at once, as in a throw.
function Window:release_at(x, y)
  ask("xdotool", "mousemove", "--window", self.id, x, y, "mouseup", 1)
end

-- Returns when the window has taken the file's name.
function Window:drop(name)
  ask(cli.programs .. "/drop", self.id, cli.path(name))
end

function Window:resize(width, height)
  ask("xdotool", "windowsize", self.id, width, height)
end

function Window:title()
  return ask("xdotool", "getwindowname", self.id)
end

function Window:await_title(title)
  cli.eventually(function() return self:title() end, title)
end

-- As "800x600".
function Window:size()
  return ask("xdotool", "getwindowgeometry", self.id):match("%d+x%d+")
end

function Window:await_size(width, height)
  cli.eventually(function() return self:size() end, width .. "x" .. height)
end

function Window:capture(name)
  ask("import", "-silent", "-window", self.id, cli.path(name))
end

function Window:pixel(x, y)
  self:capture("window.ppm")
  return cli.pixel("window.ppm", x, y)
end

function Window:await_pixel(x, y, color)
  cli.eventually(function() return self:pixel(x, y) end, color)
end

-- Pauses the scene, and returns what `observe` gives once the tick under way is over.
function Window:pause(observe)
  self:key("F5")
  local height = self:size():match("%d+$")
  self:await_pixel(desktop.PAUSE_X, tonumber(height) - desktop.BAR_HEIGHT // 2, "#e8ebf2")
  local seen
  cli.eventually(function()
    seen = observe(self)
    return observe(self) == seen
  end, true)
  return seen
end

-- Closes the window as a person would, and returns the status and all the output.
function Window:quit()
  self:key("ctrl+q")
  return self.process:finish(), self.process.output
end

function Window:__close()
  local _ <close> = self.process
end

return desktop
