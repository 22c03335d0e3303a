-- Runs programs. A command is a list of words, with an optional `folder` and `environment`.
local shell = {}

shell.PATIENCE = 300 -- seconds; only a test that has already failed waits this long

local function quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

-- Results must not depend on the user's display, language or shell.
local SURROUNDINGS = "env -u DISPLAY -u WAYLAND_DISPLAY -u LANGUAGE LC_ALL=C.UTF-8 SHELL=/bin/sh"

local function command_line(command)
  local words = { "cd", quote(command.folder or "."), "&& exec", SURROUNDINGS }
  for name, value in pairs(command.environment or {}) do
    words[#words + 1] = quote(name .. "=" .. value)
  end
  words[#words + 1] = "timeout --foreground -k 5 " .. (command.patience or shell.PATIENCE)
  for _, word in ipairs(command) do words[#words + 1] = quote(word) end
  return table.concat(words, " ") .. " </dev/null"
end

local function status_of(pipe)
  local _, how, code = pipe:close()
  return how == "signal" and 128 + code or code
end

function shell.read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

-- Returns { status, out, err }. With `output`, standard output goes to that file.
function shell.run(command)
  local errors = os.tmpname()
  local redirection = " 2>" .. quote(errors)
  if command.output then redirection = redirection .. " >" .. quote(command.output) end
  local pipe = assert(io.popen(command_line(command) .. redirection))
  local result = { out = pipe:read("a"), status = status_of(pipe), err = shell.read(errors) }
  os.remove(errors)
  return result
end

-- Returns what a command prints, less the last line break. It must succeed.
function shell.ask(command)
  local result = shell.run(command)
  if result.status ~= 0 then
    error(("%s ended with status %d: %s"):format(command[1], result.status, result.err), 2)
  end
  return (result.out:gsub("\n$", ""))
end

function shell.signal(name, id)
  return shell.run({ "sh", "-c", 'kill -s "$0" "$1"', name, id }).status == 0
end

-- A file about a process; empty once that has gone.
function shell.proc(id, name)
  return shell.read(("/proc/%s/%s"):format(id, name)) or ""
end

function shell.children(id)
  local ids = {}
  for child in shell.proc(id, "task/" .. id .. "/children"):gmatch("%d+") do
    ids[#ids + 1] = child
  end
  return ids
end

local Process = {}
Process.__index = Process

-- Starts a command in the background, with its two outputs as one. Keep it in a <close> variable.
function shell.start(command)
  local pipe = assert(io.popen("echo $$ && " .. command_line(command) .. " 2>&1"))
  return setmetatable({ pipe = pipe, id = pipe:read("l"), output = "" }, Process)
end

-- Reads on to the next line that matches a Lua pattern, and returns the captures.
function Process:await(pattern)
  for line in self.pipe:lines() do
    self.output = self.output .. line .. "\n"
    if line:find(pattern) then return line:match(pattern) end
  end
  error(("the output ended with no %q:\n%s"):format(pattern, self.output:sub(-2000)), 2)
end

-- The program's own id. `id` is that of the `timeout` above it.
function Process:program_id()
  return assert(shell.children(self.id)[1])
end

function Process:signal(name)
  shell.signal(name, self.id)
end

-- Waits for the end, and returns the status. `output` is then complete.
function Process:finish()
  if not self.status then
    self.output = self.output .. self.pipe:read("a")
    self.status = status_of(self.pipe)
  end
  return self.status
end

function Process:__close()
  if not self.status then self:signal("TERM") end
  self:finish()
end

return shell
