-- What a version's files made when they ran, as a graph that later changes do not touch. A node is
-- a table, a function or a variable that functions share, and its slots are what it held then.
local classes = require "moonpool.class"

---@class moonpool.Variable
---@field holder function one that has it as an upvalue
---@field index integer
---@field name string with its file

---@class moonpool.Snapshot
---@field slots table<any, table> by node
---@field references table<any, integer> how many slots hold each node
---@field variables table<any, moonpool.Variable> by upvalue id
---@field is_variable table<any, true>
---@field roots table the slots from which everything is reached
local Snapshot = {}
Snapshot.__index = Snapshot

local snapshot = {
  METATABLE = {}, -- the key of a table's slot for its metatable
  -- What Moonpool itself made is no part of a version: all that is this old, and the metatables
  -- that classes give their instances.
  last_built_in = 0,
  instance_metatables = {}, ---@type table<table, true>
}

---@param first any
---@param second any
---@return boolean?
function snapshot.identical(first, second)
  if math.type(first) and first ~= first then return math.type(second) and second ~= second end
  return rawequal(first, second) and math.type(first) == math.type(second)
end

---@param source table
---@return table
function snapshot.copy(source)
  local copy = {}
  for key, value in next, source do copy[key] = value end
  return copy
end

-- A coroutine, or a C function that the scene had made, such as coroutine.wrap's. A snapshot cannot
-- look inside.
---@param value any
---@return boolean
function snapshot.is_opaque(value)
  if type(value) ~= "function" then return type(value) == "thread" end
  return native.birth(value) > snapshot.last_built_in and debug.getinfo(value, "S").what == "C"
end

---@return moonpool.Snapshot
function snapshot.new()
  local self = { slots = {}, references = {}, variables = {}, is_variable = {}, roots = {} }
  self.slots[self.roots] = self.roots
  return setmetatable(self, Snapshot)
end

---@param holder function
---@return table
function Snapshot:function_slots(holder)
  local slots, source = {}, debug.getinfo(holder, "S").source
  for index = 1, 255 do
    local name = debug.getupvalue(holder, index)
    if not name then break end
    local id = native.upvalue_id(holder, index)
    local variable = self.variables[id]
    if not variable then
      variable = { holder = holder, index = index, name = "local " .. name .. source }
      self.variables[id], self.is_variable[variable] = variable, true
      -- Two variables of one name in a file are told apart by the functions that use them.
      if source:find("^@") then
        self.roots[variable.name] = self.roots[variable.name] == nil and variable
      end
    end
    slots[name] = variable
  end
  return slots
end

---@param node any
---@return table?
function Snapshot:read(node)
  if native.birth(node) <= snapshot.last_built_in then return nil end
  if classes.records[node] or snapshot.instance_metatables[node] then return nil end
  if self.is_variable[node] then
    return { value = select(2, debug.getupvalue(node.holder, node.index)) }
  elseif type(node) == "function" then
    return debug.getinfo(node, "S").what ~= "C" and self:function_slots(node) or nil
  end
  local slots, metatable = snapshot.copy(node), debug.getmetatable(node)
  slots[snapshot.METATABLE] = metatable
  return slots
end

-- Adds a table under a name that is the same in every version, with all that it leads to.
---@param name string
---@param root table
---@param slots table what the files put in it
function Snapshot:add_root(name, root, slots)
  self.roots[name], self.slots[root] = root, self.slots[root] or {}
  local pending = { slots }
  for key, value in next, slots do self.slots[root][key] = value end
  while #pending > 0 do
    for _, node in next, table.remove(pending) do
      if type(node) == "table" or type(node) == "function" then
        self.references[node] = (self.references[node] or 0) + 1
        local found = not self.slots[node] and self:read(node)
        if found then self.slots[node], pending[#pending + 1] = found, found end
      end
    end
  end
end

-- Matches the nodes of two versions by the way they are reached. Something that only one slot holds
-- is matched first, so that editing `state = idle` to `state = walk` does not confuse the two.
---@param old moonpool.Snapshot
---@param new moonpool.Snapshot
---@return table to_new, table to_old
function snapshot.match(old, new)
  local to_new, to_old = {}, {}
  local sure, doubtful = { old.roots, new.roots, next = 1 }, { next = 1 }
  while sure[sure.next] or doubtful[doubtful.next] do
    local queue = sure[sure.next] and sure or doubtful
    local before, after = queue[queue.next], queue[queue.next + 1]
    queue.next = queue.next + 2
    if not to_new[before] and not to_old[after] then
      to_new[before], to_old[after] = after, before
      for key, first in next, old.slots[before] do
        local second = new.slots[after][to_new[key] or key]
        if old.slots[first] and new.slots[second] and type(first) == type(second) then
          local single = old.references[first] == 1 or new.references[second] == 1
          queue = (single or old.is_variable[first] or before == old.roots) and sure or doubtful
          queue[#queue + 1], queue[#queue + 2] = first, second
        end
      end
    end
  end
  return to_new, to_old
end

return snapshot
