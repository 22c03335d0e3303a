---@meta
-- Each kind, such as Body, is two types: BodyClass, which can be called, and its instances. So a
-- subclass completes like a Body, and is still free to take other arguments.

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
---To have what follows `self.` checked too, put `---@class Ball: Body` on the line above, with a
---name that no other file in the folder declares.
---@param name string
---@param parent? any a class
---@return any
---@overload fun(name: string, parent: Scene): Scene|any
---@overload fun(name: string, parent: BodyClass|function): Body|any
---@overload fun(name: string, parent: ZoneClass|function): Zone|any
---@overload fun(name: string, parent: WallClass|function): Wall|any
---@overload fun(name: string, parent: SpringClass|function): Spring|any
---@overload fun(name: string, parent: RodClass|function): Rod|any
function class(name, parent) end
