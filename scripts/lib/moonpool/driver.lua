-- Starts the scene and runs its ticks, on the host's commands.
local check = require "moonpool.check"
local classes = require "moonpool.class"
local drag = require "moonpool.drag"
local find_slip = require "moonpool.slips"
local input = require "moonpool.input"
local modules = require "moonpool.modules"
local reload = require "moonpool.reload"
local settings = require "moonpool.settings"

local driver = { advise = require "moonpool.advice" }
local scene ---@type table
local scene_record = classes.records[Scene]
local clock, advance_clock = settings.clock, settings.advance_clock

---@param record? moonpool.ClassRecord
---@return boolean
local function is_scene_class(record)
  while record and record ~= scene_record do record = record.parent end
  return record ~= nil
end

---@return string?
local function declared_scene_name()
  for _, key in ipairs(check.names_of(classes.declared)) do
    if is_scene_class(classes.declared[key]) then return classes.declared[key].name end
  end
end

---@param returned any
---@return moonpool.ClassRecord
local function check_returned(returned)
  local record = classes.records[returned]
  if record and is_scene_class(record) then return record end
  if record then
    check.fail('the file returns %s, which is not a scene: declare it as class("%s", Scene)',
      record.name, record.name)
  end
  if type(returned) == "table" and (debug.getmetatable(returned) or {}).__name == "Wire" then
    check.fail("the file returns a wire; make a scene of it with wire.scene(w, show)")
  end
  local name = declared_scene_name()
  local what = returned == nil and "nothing" or "a " .. type(returned)
  if name then check.fail("the file returns %s; end it with `return %s`", what, name) end
  check.fail("the file returns %s, but must return a subclass of Scene: "
    .. 'local App = class("App", Scene) ... return App', what)
  return scene_record
end

---@return any
local function run_file()
  local file, problem = modules.compile("")
  return (file or check.fail("%s", problem))()
end

---@param allows_scripts boolean
---@return boolean is_scene
function driver.start(allows_scripts)
  local returned = reload.first_load(run_file)
  -- A file that declares a scene and returns nothing has forgotten to; it is no plain script.
  if returned == nil and allows_scripts and not declared_scene_name() then
    native.set_warning(find_slip())
    return false
  end
  scene = setmetatable({}, check_returned(returned).metatable)
  reload.remember()
  rawset(globals, "scene", scene)
  scene:init()
  native.set_warning(find_slip())
  return true
end

---@return integer
function driver.fingerprint()
  return reload.fingerprint(scene)
end

function driver.swap()
  local record = reload.swap(scene, function() return check_returned(run_file()) end)
  debug.setmetatable(scene, record.metatable)
  native.set_warning(find_slip())
end

driver.begin_tick = advance_clock

---@param pointer V
function driver.move(pointer)
  input.pointer = pointer
end

---@param button string
function driver.press(button)
  input.held[button], input.pressed_at[button] = true, settings.now.tick
  if button == "mouse_left" then drag.press(scene) end
  scene:button_down(button)
end

---@param button string
function driver.release(button)
  if not input.held[button] then return end
  input.held[button] = nil
  if button == "mouse_left" then drag.release() end
  scene:button_up(button)
end

---@param begun boolean whether input has already begun this tick
function driver.tick(begun)
  if not begun then advance_clock() end
  local dragging = input.held.mouse_left and drag.before_update()
  scene:update(1 / clock.rate)
  if dragging then drag.after_update() end
  native.mark_drawing()
  scene:draw()
end

function driver.paint()
  scene:draw()
end

return driver
