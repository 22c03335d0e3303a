-- Finds mistakes that raise no error: a method that nothing will call, or a field that nothing will
-- read. Such a name is written once in all of the scene's files, and is close to one of Moonpool's.
local check = require "moonpool.check"

local LARGEST_TEXT = 1 << 18 -- a larger scene holds data, and would be slow to search
local SCENE_METHODS = { "init", "update", "draw", "button_down", "button_up" }
local CALLED = { "on_hit", "on_enter", "on_exit", "force", table.unpack(SCENE_METHODS) }

local fields, is_ours = { draggables = true }, { draggables = true }
for _, kind in ipairs(native.kinds) do
  for name in pairs(kind.properties) do fields[name], is_ours[name] = true, true end
  for name in pairs(kind.methods) do is_ours[name] = true end
end
for _, name in ipairs(CALLED) do is_ours[name] = true end
fields = check.names_of(fields)

-- Gives a suspect name in the line, and what to say if the scene has it nowhere else.
---@param line string
---@return string? name
---@return string? warning
local function suspect_in(line)
  local name = line:match("^function ([%w_]+)%(")
  local meant = name and native.misspelt(name, SCENE_METHODS)
  if meant then
    return name, ("nothing calls '%s'; did you mean the method App:%s?"):format(name, meant)
  end
  name = line:match("^%s*function [%w_.]+[.:]([%w_]+)%(")
  meant = name and not is_ours[name] and native.misspelt(name, CALLED) or nil
  if meant then return name, ("nothing calls '%s'; did you mean '%s'?"):format(name, meant) end
  name = line:match("^%s*[%w_.]+%.([%w_]+)%s*=[^=]")
  meant = name and not is_ours[name] and native.misspelt(name, fields) or nil
  if meant then return name, ("nothing reads '%s'; did you mean '%s'?"):format(name, meant) end
end

---@return table<string, integer>
local function count_words()
  local counts = {}
  for _, text in pairs(native.texts) do
    for word in text:gmatch("[%w_]+") do counts[word] = (counts[word] or 0) + 1 end
  end
  return counts
end

---@return string warning about the first slip, with its place; empty if there is none
return function()
  local size, counts = 0, nil
  for _, text in pairs(native.texts) do size = size + #text end
  for _, chunk in ipairs(size <= LARGEST_TEXT and check.names_of(native.texts) or {}) do
    local number = 0
    for line in native.texts[chunk]:gmatch("([^\n]*)\n?") do
      number = number + 1
      local name, warning = suspect_in(line:sub(1, 200))
      counts = counts or name and count_words()
      if name and counts[name] == 1 then return ("%s:%d: %s"):format(chunk, number, warning) end
    end
  end
  return ""
end
