---@meta

---A scene's file returns a subclass of this. Every tick delivers input, then calls `update`, then
---`draw`.
---@class Scene: Object
---@field world? World what the default `update` and `draw` use, and the mouse drags members of
---@field draggables? table[] more objects for the mouse to drag, each with a `location`
Scene = {}

---Sets the scene up, once for each run.
function Scene:init() end

---Advances the scene by a tick. By default it steps `self.world`.
---@param dt number always `1 / clock.rate`
function Scene:update(dt) end

---Draws the scene, once a tick even with no window. By default it draws `self.world`.
function Scene:draw() end

---Called when a key or a mouse button goes down.
---@param button Button
function Scene:button_down(button) end

---Called when a key or a mouse button comes up.
---@param button Button
function Scene:button_up(button) end

---Starts a fresh run when this tick ends.
---@param seed? integer the present seed plus 1 if left out
function Scene:restart(seed) end

---Ends the program when this tick ends.
function Scene:quit() end

---The running instance, already during its `init`.
---@type any
scene = nil

---@class Window
---@field title string of the window (the file's name)
---@field size V in logical pixels, which resizing and HiDPI scale but never change (800 by 600)
---@field background Color what each frame starts from
---@field fade number 1 clears each frame, 0 never does, and between them leaves trails (1)
---@field view V[] `{ top_left, bottom_right }` in scene units, fitted whole (pixels, y down)

---The picture. Each assignment is checked, and takes effect at once.
---@type Window
window = nil

---@class Clock
---@field rate number ticks a second (60)
---@field tick integer 0 during set-up, 1 in the first update; read only
---@field time number seconds since set-up; read only

---The scene's time, which never depends on the machine's speed.
---@type Clock
clock = nil
