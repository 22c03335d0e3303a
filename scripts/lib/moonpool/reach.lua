-- Tells whether a piece of the author's code reaches for the living scene.

-- Runs `run` with those of the globals that are tables hidden behind an __index, which sees them
-- read. Globals with a metatable of the author's cannot be watched, and count as read.
---@param watched table<any, any> globals by name
---@param run fun()
---@return boolean was_read
return function(watched, run)
  if debug.getmetatable(globals) then
    run()
    return true
  end
  local hidden, was_read = {}, false
  for name, value in next, watched do
    if type(value) == "table" then hidden[name], globals[name] = value, nil end
  end
  local watcher = {
    __index = function(_, name)
      was_read = was_read or hidden[name] ~= nil
      return hidden[name]
    end,
    __newindex = function(_, name, value)
      hidden[name] = nil
      rawset(globals, name, value)
    end,
  }
  setmetatable(globals, watcher)
  local _ <close> = setmetatable({}, {
    __close = function()
      if debug.getmetatable(globals) == watcher then setmetatable(globals, nil) end
      for name, value in next, hidden do rawset(globals, name, value) end
    end,
  })
  run()
  return was_read
end
