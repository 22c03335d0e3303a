---@meta

---A key's character in lower case, such as `"r"` or `"1"`, or one of these names.
---@alias Button string
---| "space"
---| "enter"
---| "escape"
---| "tab"
---| "backspace"
---| "delete"
---| "insert"
---| "shift"
---| "alt"
---| "left"
---| "right"
---| "up"
---| "down"
---| "home"
---| "end"
---| "page_up"
---| "page_down"
---| "mouse_left"
---| "mouse_right"
---| "mouse_middle"
---| "wheel_up"
---| "wheel_down"

---The mouse, as it is in this tick.
---@class Mouse
---@field location V in scene units; the middle of the window until it has moved
mouse = {}

---Whether a mouse button is held.
---@param button? "left"|"right"|"middle"|"mouse_left"|"mouse_right"|"mouse_middle" left by default
---@return boolean
function mouse.down(button) end

---The keyboard, as it is in this tick.
---@class Keyboard
keyboard = {}

---Whether a key is held.
---@param key Button
---@return boolean
function keyboard.down(key) end
