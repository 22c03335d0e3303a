-- The scene's `require`. The host finds the files, and so knows which to watch.
local check = require "moonpool.check"

local modules = {
  loaded = {}, ---@type table<string, any> the author's modules
  files = {}, ---@type table<string, function> the author's files as compiled, by source
  ---@type fun(name: string, load: fun())
  around_load = function(_, load) load() end,
}

local loading = {}
local standard = { "coroutine", "math", "string", "table", "utf8" }
local outside = { "io", "os", "debug", "package" }
local standard_require = native.trusted and globals.require

if native.trusted then package.cpath = native.folder .. "/?.so;" .. package.cpath end

local libraries, needs_trust = {}, {}
for _, name in ipairs(standard) do libraries[name] = globals[name] end
for _, name in ipairs(outside) do needs_trust[name] = not native.trusted end

-- Moonpool's own files count as built in only if they are loaded before the scene is.
local built_in = { wire = require "wire" }

---@param name string empty for the scene's own file
---@return function? file
---@return string? problem
function modules.compile(name)
  local file, problem = native.source(name)
  if file then modules.files[debug.getinfo(file, "S").source] = file end
  return file, problem
end

---@param name string
---@param file function
local function load_module(name, file)
  if loading[name] then
    check.fail("module '%s' requires itself, through other modules or directly", name)
  end
  loading[name] = true
  local _ <close> = setmetatable({}, { __close = function() loading[name] = nil end })
  modules.around_load(name, function()
    local value = file(name)
    modules.loaded[name] = value == nil or value
  end)
end

---@param name string
---@return any
local function require_for_scene(name)
  check.that(type(name) == "string" and name ~= "", name, "require's argument", "a module's name")
  if libraries[name] then return libraries[name] end
  if needs_trust[name] then
    check.fail("%s reaches outside the scene, so it needs --trust", name)
  end
  if modules.loaded[name] == nil then
    local file, problem = modules.compile(name)
    if not file then
      if built_in[name] then return built_in[name] end
      if standard_require then return (standard_require(name)) end
      check.fail("%s", problem)
    end
    load_module(name, file --[[@as function]])
  end
  return modules.loaded[name]
end

modules.globals = { require = require_for_scene }
return modules
