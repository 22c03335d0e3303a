-- Swaps a saved version into the living scene. The files run again as on a fresh start, with the
-- live values set aside; then those come back, and the versions' difference is merged in.
local classes = require "moonpool.class"
local fingerprint = require "moonpool.fingerprint"
local input = require "moonpool.input"
local lines = require "moonpool.lines"
local merge = require "moonpool.merge"
local modules = require "moonpool.modules"
local reach = require "moonpool.reach"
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

---A module that was first required after the scene's file had run, and what it found then.
---@class moonpool.LateModule
---@field name string
---@field random_state string
---@field context table<table, table> what the set-up and the ticks had put in the shared tables

local late_modules = {} ---@type moonpool.LateModule[]

-- Late modules that reached for the living scene as they loaded, with those that they required.
-- Running one again would repeat what it did to the scene, so they are no part of a snapshot.
local acting_modules = {} ---@type table<string, true>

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

---@param values table
---@param before table
---@return table
local function changes(values, before)
  local changed = {}
  for key, value in next, values do
    if not rawequal(before[key], value) then changed[key] = value end
  end
  return changed
end

local function refresh_classes()
  for _, class in next, classes.records do
    if not class.parent then classes.refresh(class) end
  end
end

-- Adds to `version` what the files have changed since `before`.
---@param version moonpool.Snapshot
---@param before table<table, table>
local function record(version, before)
  for _, class in next, classes.records do snapshot.instance_metatables[class.metatable] = true end
  for name, values in pairs(shared) do
    version:add_root(name, values, changes(values, before[values] or {}))
  end
  for key, class in pairs(declared or {}) do version:add_root(key, class.own, class.own) end
end

---@param key string
---@param class moonpool.ClassRecord
local function note_class(key, class)
  if declared then declared[key] = class end
end

---@param version moonpool.Snapshot
---@param load fun(): boolean? whether to leave it out
local function record_late(version, load)
  local before, outer = copy_shared(), declared
  declared = {}
  local _ <close> = setmetatable({}, { __close = function() declared = outer end })
  if not load() then record(version, before) end
end

---@param name string
---@param load fun()
function modules.around_load(name, load)
  if declared then return load() end
  local context = { [settings.now] = snapshot.copy(settings.now) }
  for _, values in ipairs({ globals, settings.window, settings.clock }) do
    context[values] = changes(values, current.slots[values])
  end
  local late = { name = name, random_state = native.random_state(), context = context }
  local loaded_before = snapshot.copy(modules.loaded)
  record_late(current, function()
    if reach(context[globals], load) then
      for other in next, changes(modules.loaded, loaded_before) do acting_modules[other] = true end
      return true
    end
    late_modules[#late_modules + 1] = late
  end)
end

-- It finds what it found the first time, so that only an edit makes a difference.
---@param version moonpool.Snapshot
---@param late moonpool.LateModule
local function run_late(version, late)
  -- A module that is gone matters only if the scene asks for it again.
  if modules.loaded[late.name] ~= nil or not native.source(late.name) then return end
  for values, contents in next, late.context do
    for key, value in next, contents do rawset(values, key, value) end
  end
  settings.apply()
  native.random_state(late.random_state)
  record_late(version, function() modules.globals.require(late.name) end)
end

---@param run_file fun(): any
---@return any
function reload.first_load(run_file)
  -- A scene may add to the libraries and to the built-in classes too.
  for name, value in next, globals do
    local class = classes.records[value]
    if type(value) == "table" and value ~= globals then
      shared["global " .. name] = class and class.own or value
    end
  end
  pristine, declared, classes.on_declare = copy_shared(), {}, note_class
  snapshot.last_built_in = native.birth({})
  return run_file()
end

function reload.remember()
  current = snapshot.new()
  record(current, {})
  declared = nil
end

---@param scene table whose init has just run
---@return integer
function reload.fingerprint(scene)
  return fingerprint(current, scene)
end

---@param run_file fun(): any
---@param set_aside table<moonpool.ClassRecord, table>
---@return any result, moonpool.Snapshot
local function run_afresh(run_file, set_aside)
  function classes.on_declare(key, class)
    note_class(key, class)
    if set_aside[class] then return end
    set_aside[class] = { own = snapshot.copy(class.own), parent = class.parent }
    fill(class.own, {})
    classes.adopt(class, nil)
    classes.refresh(class)
  end
  for values, contents in next, pristine do fill(values, contents) end
  refresh_classes()
  fill(settings.now, { tick = 0, time = 0.0 })
  input.pointer, input.held, modules.files = nil, {}, {}
  settings.apply()
  local result, version = run_file(), snapshot.new()
  record(version, {})
  for _, late in ipairs(late_modules) do run_late(version, late) end
  -- So that the host goes on watching them, and their lines stay right.
  for name in next, acting_modules do
    if modules.loaded[name] == nil then modules.compile(name) end
  end
  return result, version
end

-- If the files fail, everything is as it was.
---@param scene table
---@param run_file fun(): any
---@return any result of `run_file`
function reload.swap(scene, run_file)
  local live, set_aside, old_files = copy_shared(), {}, modules.files
  local result, version, closures
  live[settings.now], live[input] = snapshot.copy(settings.now), snapshot.copy(input)
  declared = {}
  local _ <close> = setmetatable({}, {
    __close = function()
      refresh_classes()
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
        if not version then modules.files = old_files end
        declared, classes.on_declare = nil, note_class
      end,
    })
    result, version = run_afresh(run_file, set_aside)
  end
  for key, class in pairs(classes.declared) do
    if version.roots[key] and not current.roots[key] then
      fill(class.own, {})
      current:add_root(key, class.own, {})
    end
  end
  local roots = { scene }
  for _, values in pairs(shared) do roots[#roots + 1] = values end
  for _, late in ipairs(late_modules) do roots[#roots + 1] = late.context[globals] end
  current, closures = merge(current, version, roots)
  lines.update(closures, old_files, modules.files)
  return result
end

return reload
