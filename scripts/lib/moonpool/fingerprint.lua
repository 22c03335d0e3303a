-- What counts as a version's set-up: all that a swap could not bring into the living scene. That is
-- the scene with all that it leads to, whatever init changed in what the files had made, and the
-- worlds, wires and coroutines that the files made themselves.
local classes = require "moonpool.class"
local snapshot = require "moonpool.snapshot"
local wire_metatable = require("wire.core").metatable

-- Names every node after the shortest ways to it, whose order does not matter.
---@param version moonpool.Snapshot
---@return table<any, integer>
local function name_nodes(version)
  local names, level = { [version.roots] = 0 }, { version.roots }
  while #level > 0 do
    local next_level, sums = {}, {}
    for _, holder in ipairs(level) do
      for key, node in next, version.slots[holder] do
        if version.slots[node] and not names[node] then
          if not sums[node] then next_level[#next_level + 1] = node end
          sums[node] = (sums[node] or 0) + native.name_within(names[holder], key)
        end
      end
    end
    for _, node in ipairs(next_level) do names[node] = sums[node] end
    level = next_level
  end
  return names
end

-- A swap replaces these where they are held, so only which one it is counts.
---@param version moonpool.Snapshot
---@param node_names table<any, integer>
---@return table<any, integer>
local function names_of_swapped(version, node_names)
  local names = {}
  for node, name in next, node_names do
    if version.is_variable[node] then
      names[native.upvalue_id(node.holder, node.index)] = name
    elseif type(node) == "function" and debug.getinfo(node, "S").source ~= "=[moonpool]" then
      names[node] = name
    end
  end
  for key, class in pairs(classes.declared) do
    names[class.class], names[class.metatable] = native.name_within(1, key),
      native.name_within(2, key)
  end
  return names
end

-- Whether it is a world, a member, a wire or a coroutine.
---@param value any
---@return any
local function cannot_be_merged(value)
  if type(value) ~= "table" then return snapshot.is_opaque(value) end
  local metatable = debug.getmetatable(value)
  return metatable == wire_metatable or snapshot.instance_metatables[metatable] and metatable.kind
end

-- A swap starts an edited list over, and would lose what init put in it: so all its items count.
---@param entries any[][]
---@param name integer
---@param before table
---@param after table
local function add_changes(entries, name, before, after)
  local count = #entries
  local function compare(key)
    if snapshot.identical(before[key], after[key]) then return end
    entries[#entries + 1] = { name, key, after[key] }
    if type(before[key]) ~= "function" then entries[#entries + 1] = { ~name, key, before[key] } end
  end
  for key in next, after do compare(key) end
  for key in next, before do
    if after[key] == nil then compare(key) end
  end
  if #entries == count then return end
  for key, value in next, before do
    if math.type(key) == "integer" then entries[#entries + 1] = { name + 1, key, value } end
  end
end

---@param version moonpool.Snapshot
---@param scene table
---@return integer
return function(version, scene)
  local node_names, entries, listed = name_nodes(version), { { "scene", scene } }, {}
  for node, name in next, node_names do
    if type(node) == "table" and node ~= version.roots then
      add_changes(entries, name, version.slots[node], version:read(node) or snapshot.copy(node))
      for _, value in next, version.slots[node] do
        if cannot_be_merged(value) and not listed[value] then
          listed[value], entries[#entries + 1] = true, { "whole", value }
        end
      end
    end
  end
  for key, class in pairs(classes.declared) do
    if not version.roots[key] then
      entries[#entries + 1] = { key, class.own, class.parent and class.parent.class }
    end
  end
  return native.fingerprint(entries, names_of_swapped(version, node_names), snapshot.last_built_in)
end
