-- Swaps a saved version into the living scene. The files run again as on a fresh start, with the
-- live values set aside; then those come back, and the versions' difference is merged in.
local classes = require "moonpool.class"
local merge = require "moonpool.merge"
local modules = require "moonpool.modules"
local settings = require "moonpool.settings"
local snapshot = require "moonpool.snapshot"

local reload = {}

-- The tables that every version writes into, and what each held before any did.
local shared = {
  globals = globals,
  modules = modules.loaded,
  window = settings.window,
  clock = settings.clock,
}
local pristine = {}

local current ---@type moonpool.Snapshot
local declared ---@type table<string, moonpool.ClassRecord>? by the files that are running now
local late_modules = {} ---@type string[] those first required after the scene's file had run

---@param target table
---@param contents table
local function fill(target, contents)
  for key in next, target do rawset(target, key, nil) end
  for key, value in next, contents do rawset(target, key, value) end
end

---@return table<table, table>
local function copy_shared()
  local copies = {}
  for _, values in pairs(shared) do copies[values] = snapshot.copy(values) end
  return copies
end

-- Adds to `version` what the files have changed since `before`.
---@param version moonpool.Snapshot
---@param before table<table, table>
---@param all boolean also what they have left as it was
local function record(version, before, all)
  for _, class in next, classes.records do snapshot.built_in[class.metatable] = true end
  for name, values in pairs(shared) do
    local changed = {}
    for key, value in next, values do
      if all or not rawequal(before[values][key], value) then changed[key] = value end
    end
    version:add_root(name, values, changed)
  end
  for key, class in pairs(declared or {}) do version:add_root(key, class.own, class.own) end
end

---@param key string
---@param class moonpool.ClassRecord
local function note_class(key, class)
  if declared then declared[key] = class end
end

---@param name string
---@param load fun()
function modules.around_load(name, load)
  if declared then return load() end
  local before = copy_shared()
  declared = {}
  local _ <close> = setmetatable({}, { __close = function() declared = nil end })
  load()
  record(current, before, false)
  late_modules[#late_modules + 1] = name
end

---@param run_file fun(): any
---@return any
function reload.first_load(run_file)
  for _, value in next, globals do snapshot.built_in[value] = true end
  snapshot.built_in[globals] = nil
  pristine, declared, classes.on_declare = copy_shared(), {}, note_class
  return run_file()
end

function reload.remember()
  current = snapshot.new()
  record(current, pristine, true)
  declared = nil
end

---@param scene table
---@param run_file fun(): any
---@param set_aside table<moonpool.ClassRecord, table>
---@return any result, moonpool.Snapshot
local function run_afresh(scene, run_file, set_aside)
  function classes.on_declare(key, class)
    if set_aside[class] then return end
    note_class(key, class)
    set_aside[class] = { own = snapshot.copy(class.own), parent = class.parent }
    fill(class.own, {})
    classes.adopt(class, nil)
    classes.refresh(class)
  end
  for values, contents in next, pristine do fill(values, contents) end
  fill(settings.now, { tick = 0, time = 0.0 })
  settings.apply()
  local result, version = run_file(), snapshot.new()
  rawset(globals, "scene", scene)
  for _, name in ipairs(late_modules) do
    -- A module that is gone matters only if the scene asks for it again.
    if native.source(name) then modules.globals.require(name) end
  end
  rawset(globals, "scene", nil)
  record(version, pristine, true)
  return result, version
end

-- If the files fail, everything is as it was.
---@param scene table
---@param run_file fun(): any
---@return any result of `run_file`
function reload.swap(scene, run_file)
  local live, set_aside = copy_shared(), {}
  local result, version
  live[settings.now], declared = snapshot.copy(settings.now), {}
  local _ <close> = setmetatable({}, {
    __close = function()
      for _, class in next, classes.records do
        if not class.parent then classes.refresh(class) end
      end
      native.method_changed()
      settings.apply()
    end,
  })
  do
    local _ <close> = setmetatable({}, {
      __close = function()
        for values, contents in next, live do fill(values, contents) end
        for class, before in next, set_aside do
          fill(class.own, before.own)
          if not version then classes.adopt(class, before.parent) end
        end
        declared, classes.on_declare = nil, note_class
      end,
    })
    result, version = run_afresh(scene, run_file, set_aside)
  end
  for key, class in pairs(classes.declared) do
    if version.roots[key] and not current.roots[key] then current:add_root(key, class.own, {}) end
  end
  current = merge(current, version, { scene, globals, modules.loaded })
  return result
end

return reload
