-- Carries an edit into the living scene. Whatever the two versions made alike keeps its live value;
-- whatever differs takes the new one. Tables and variables keep their identity, and functions are
-- replaced wherever they are held.
local classes = require "moonpool.class"
local snapshot = require "moonpool.snapshot"

local METATABLE = snapshot.METATABLE

---@class moonpool.Merge
---@field old moonpool.Snapshot
---@field new moonpool.Snapshot
---@field to_new table
---@field to_old table
local Merge = {}
Merge.__index = Merge

-- What stands for one of the new version's values in the living scene.
---@param value any
---@return any
function Merge:living(value)
  if type(value) == "table" then return self.to_old[value] or value end
  return value
end

---@param before any
---@param after any
---@return boolean
function Merge:same(before, after)
  if after == nil then return before == nil end
  if self.old.slots[before] then return rawequal(self.to_new[before], after) end
  if native.is_vector(before) and native.is_vector(after) then
    return self:same(before.x, after.x) and self:same(before.y, after.y)
  end
  -- A difference between two of these is an edit to the set-up.
  if snapshot.is_opaque(before) then return snapshot.is_opaque(after) end
  return snapshot.identical(before, after) or false
end

-- The keys of the slots whose initial value was edited, as the living scene knows them.
---@param node any of the old version
---@return any[]
function Merge:edited_keys(node)
  local before, after, keys = self.old.slots[node], self.new.slots[self.to_new[node]], {}
  for key, value in next, before do
    if not self:same(value, after[self.to_new[key] or key]) then keys[#keys + 1] = key end
  end
  for key in next, after do
    if before[self.to_old[key] or key] == nil then keys[#keys + 1] = self:living(key) end
  end
  return keys
end

---@param node table
---@param key any
---@return any
function Merge:read(node, key)
  if self.old.is_variable[node] then
    return (select(2, debug.getupvalue(node.holder, node.index)))
  end
  if key == METATABLE then return debug.getmetatable(node) end
  return rawget(node, key)
end

---@param node table
---@param key any
---@param value any
function Merge:write(node, key, value)
  if self.old.is_variable[node] or self.new.is_variable[node] then
    debug.setupvalue(node.holder, node.index, value)
  elseif key == METATABLE then
    debug.setmetatable(node, value)
  else
    rawset(node, key, value)
  end
end

---@param node table of the old version
function Merge:reset(node)
  for key in next, node do rawset(node, key, nil) end
  for key, value in next, self.new.slots[self.to_new[node]] do
    self:write(node, self:living(key), self:living(value))
  end
end

-- A table of settings keeps its other fields, but an edited list starts over whole, and so does an
-- edited table that the scene had since replaced.
---@param node table of the old version
---@param edits table<table, any[]>
function Merge:update(node, edits)
  local after = self.new.slots[self.to_new[node]]
  for _, key in ipairs(edits[node]) do
    if math.type(key) == "integer" then return self:reset(node) end
    self:write(node, key, self:living(after[self.to_new[key] or key]))
  end
  for key, child in next, self.old.slots[node] do
    local was_edited = edits[child] and #edits[child] > 0 and self:same(child, after[key])
    if was_edited and not rawequal(self:read(node, key), child) then
      self:reset(child)
      self:write(node, key, child)
    end
  end
end

-- Points what only the new version has at the living tables and variables.
---@param node any of the new version
---@param slots table
function Merge:connect(node, slots)
  if type(node) == "function" then
    for index = 1, 255 do
      local name = debug.getupvalue(node, index)
      if not name then break end
      local variable = self.to_old[slots[name]]
      if variable then debug.upvaluejoin(node, index, variable.holder, variable.index) end
    end
  elseif not self.to_old[node] then
    for key, value in next, slots do
      if not rawequal(self:living(value), value) then self:write(node, key, self:living(value)) end
    end
  end
end

-- The new version's graph in terms of the living scene: the next edit is compared with it.
---@return moonpool.Snapshot
function Merge:next_snapshot()
  local result, new = snapshot.new(), self.new
  for node, slots in next, new.slots do
    local copy = node == new.roots and result.roots or {}
    for key, value in next, slots do copy[self:living(key)] = self:living(value) end
    if node ~= new.roots then
      result.slots[self:living(node)] = copy
      result.references[self:living(node)] = new.references[node]
    end
  end
  for variable in next, new.is_variable do
    local kept = self:living(variable)
    -- Holding the old function would keep every past version alive.
    kept.holder, kept.index = variable.holder, variable.index
    result.is_variable[kept] = true
    result.variables[native.upvalue_id(kept.holder, kept.index)] = kept
  end
  return result
end

---@param old moonpool.Snapshot
---@param new moonpool.Snapshot
---@param roots any[] from which the living scene is reached
---@return moonpool.Snapshot
---@return function[] closures one of each prototype that the living scene now uses
return function(old, new, roots)
  local self = setmetatable({ old = old, new = new }, Merge)
  self.to_new, self.to_old = snapshot.match(old, new)
  local edits, successors = {}, {}
  for node, successor in next, self.to_new do
    if type(node) == "function" then
      successors[node] = successor
    elseif node ~= old.roots then
      edits[node] = self:edited_keys(node)
    end
  end
  for node in next, edits do self:update(node, edits) end
  for node, slots in next, new.slots do self:connect(node, slots) end
  for _, record in next, classes.records do roots[#roots + 1] = record.own end
  local closures = native.replace_functions(roots, successors, snapshot.last_built_in)
  return self:next_snapshot(), closures
end
