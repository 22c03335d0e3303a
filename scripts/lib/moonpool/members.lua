-- The classes World, Body, Zone and the rest, whose methods are in C.
local classes = require "moonpool.class"

local members = { globals = {} }

for _, kind in ipairs(native.kinds) do
  local record = classes.create(kind.name, nil, kind)
  for name, method in pairs(kind.methods) do record.own[name] = method end
  classes.refresh(record)
  native.register_class(kind.number, setmetatable({}, record.metatable))
  members.globals[kind.name] = record.class
end

return members
