---@meta

---What every class and instance has.
---@class Object
---@field class any the class that made the instance
local Object = {}

---Whether this is an instance of the class, or of one that descends from it.
---@param class any a class
---@return boolean
function Object:is_a(class) end

---Makes a class. Calling the class makes an instance and runs its `init`. Methods and metamethods
---are inherited, and `Parent.method(self, ...)` calls up. Declaring the name again in the same file
---reopens the class.
---
---For completion on `self`, put `---@class App: Scene` on the line above.
---@param name string
---@param parent? any a class
---@return any
function class(name, parent) end
