-- Classes. A class is an empty table that stands for its record, so that every assignment to it is
-- seen and copied down to its subclasses: an instance then finds any method in one lookup.
local check = require "moonpool.check"

---@class moonpool.ClassRecord
---@field class table
---@field name string
---@field own table what was assigned to this class itself
---@field fields table `own` over the parent's fields
---@field names table `fields`, and for a member of a world its properties
---@field metatable table of the instances
---@field parent? moonpool.ClassRecord
---@field children table<moonpool.ClassRecord, true>
---@field kind? moonpool.Kind set on the classes of worlds and members

local classes = {
  records = setmetatable({}, { __mode = "k" }), ---@type table<table, moonpool.ClassRecord>
  declared = {}, ---@type table<string, moonpool.ClassRecord> by file and name
  ---@type fun(key: string, record: moonpool.ClassRecord)?
  on_declare = nil,
}
local records = classes.records

-- A weak world or member would let go of its place in the engine.
local NO_MODE = "class %s cannot have a __mode; keep weak references in a table of their own"

local root = {}

---@param class table
---@return boolean
function root:is_a(class)
  local record = records[type(self) == "table" and self.class]
  if not record or records[self] and class == nil then
    check.fail("is_a is a method, so call it with a colon: object:is_a(Class)")
  end
  check.that(records[class], class, "is_a's argument", "a class")
  while record and record.class ~= class do record = record.parent end
  return record ~= nil
end

-- An author's own __index or __newindex handles only the names that the class does not have.
---@param record moonpool.ClassRecord
local function connect_accessors(record)
  local fields, metatable = record.fields, record.metatable
  local index, newindex = fields.__index, fields.__newindex
  if index == record.class then index = nil end
  if type(index) == "table" then
    local source = index
    index = function(_, key) return source[key] end
  end
  if record.kind then
    metatable.__index, metatable.__newindex =
      native.accessors(record.names, record.kind.number, index, newindex)
  else
    metatable.__newindex = newindex
    metatable.__index = index and function(self, key)
      local value = fields[key]
      if value == nil then return index(self, key) end
      return value
    end or fields
  end
end

---@param record moonpool.ClassRecord
---@param key any
local function inherit(record, key)
  local value = record.own[key]
  if value == nil then value = (record.parent and record.parent.fields or root)[key] end
  if key == "class" then value = record.class end
  record.fields[key] = value
  if record.kind and record.kind.properties[key] then
    -- A class's value for one of the engine's fields is the default for its instances.
    record.metatable.defaults = record.metatable.defaults or {}
    record.metatable.defaults[key] = value
  else
    record.names[key] = value
  end
  if key == "__index" or key == "__newindex" then
    connect_accessors(record)
  elseif type(key) == "string" and key:find("^__") then
    record.metatable[key] = value
  end
  for child in pairs(record.children) do inherit(child, key) end
end

-- Brings a class and its subclasses up to date after `own` or `parent` was changed directly.
---@param record moonpool.ClassRecord
function classes.refresh(record)
  local keys = { class = true }
  local inherited = record.parent and record.parent.fields or root
  for _, source in ipairs({ record.fields, record.own, inherited }) do
    for key in pairs(source) do keys[key] = true end
  end
  for key in pairs(keys) do inherit(record, key) end
  connect_accessors(record)
  record.metatable.__name = record.fields.__name or record.name
  for child in pairs(record.children) do classes.refresh(child) end
end

---@param record moonpool.ClassRecord
---@return table
local function class_metatable(record)
  local fields, metatable = record.fields, record.metatable
  return {
    __index = fields,
    __newindex = function(_, key, value)
      if key == "__gc" and not native.trusted then setmetatable({}, { __gc = value }) end
      if key == "__mode" and record.kind and value ~= nil then check.fail(NO_MODE, record.name) end
      local was_method = type(fields[key]) == "function"
      record.own[key] = value
      inherit(record, key)
      if record.kind and was_method ~= (type(value) == "function") or key == "draw" then
        native.method_changed(key)
      end
    end,
    __call = function(_, ...)
      local instance, init = setmetatable({}, metatable), fields.init
      if init then init(instance, ...) end
      return instance
    end,
    __pairs = function() return next, record.own end,
    __tostring = function() return "class " .. record.name end,
    __metatable = "class",
  }
end

---@param record moonpool.ClassRecord
---@param kind? moonpool.Kind
local function set_kind(record, kind)
  if kind == record.kind then return end
  record.kind, record.names = kind, kind and {} or record.fields
  record.metatable.kind, record.metatable.defaults = kind and kind.number, nil
  for name, property in pairs(kind and kind.properties or {}) do record.names[name] = property end
  for child in pairs(record.children) do set_kind(child, kind) end
end

-- Call `refresh` afterwards.
---@param record moonpool.ClassRecord
---@param parent? moonpool.ClassRecord
function classes.adopt(record, parent)
  if record.parent then record.parent.children[record] = nil end
  if parent then parent.children[record] = true end
  record.parent = parent
  set_kind(record, parent and parent.kind)
end

---@param name string
---@param parent? moonpool.ClassRecord
---@param kind? moonpool.Kind
---@return moonpool.ClassRecord
function classes.create(name, parent, kind)
  local fields = {}
  local record = {
    name = name,
    own = {},
    fields = fields,
    names = fields,
    metatable = { methods = fields },
    children = {},
  }
  record.class = setmetatable({}, class_metatable(record))
  records[record.class] = record
  classes.adopt(record, parent)
  if kind then set_kind(record, kind) end
  classes.refresh(record)
  return record
end

---@return string
local function calling_file()
  for level = 3, math.huge do
    local frame = debug.getinfo(level --[[@as integer]], "S")
    if not frame or frame.source:find("^@") then return frame and frame.source or "" end
  end
  return ""
end

---@param record moonpool.ClassRecord
---@param parent? moonpool.ClassRecord
local function change_parent(record, parent)
  local ancestor = parent
  while ancestor and ancestor ~= record do ancestor = ancestor.parent end
  if ancestor then check.fail("class %s cannot descend from itself", record.name) end
  if parent and parent.kind and record.own.__mode ~= nil then check.fail(NO_MODE, record.name) end
  classes.adopt(record, parent)
  classes.refresh(record)
  native.method_changed()
end

---@param name string
---@param ... table the parent
---@return table
local function class(name, ...)
  check.that(type(name) == "string", name, "a class's name", 'a string, as in class("Ball")')
  local parent = records[(...)]
  if select("#", ...) > 0 then
    check.that(parent, (...), ("the parent of class %s"):format(name), "a class")
  end
  local key = calling_file() .. ":" .. name
  local record = classes.declared[key] or classes.create(name, parent)
  classes.declared[key] = record
  if classes.on_declare then classes.on_declare(key, record) end
  if parent and parent ~= record.parent then change_parent(record, parent) end
  return record.class
end

classes.globals = { class = class }
return classes
