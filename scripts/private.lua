---@meta
-- The globals that only scripts/lib/moonpool has. Those for authors are in types/.

---A kind of engine object: the world, or one of its members.
---@class moonpool.Kind
---@field number integer its `mp_kind`
---@field name string of its class
---@field methods table<string, function>
---@field properties table<string, lightuserdata>

---What src/script gives to Moonpool's own Lua.
---@class moonpool.Native
---@field debug debuglib
---@field trusted boolean whether the scene runs with --trust
---@field folder string that holds the scene's file
---@field texts table<string, string> the author's files as last loaded, by chunk name
---@field largest_side integer of `window.size`
---@field longest_plot_name integer in bytes
---@field most_series integer of one run
---@field most_histograms integer of one run
---@field button_names string[] those that are not a character
---@field kinds moonpool.Kind[]
---@field print fun(...: any) the scene's `print`
---@field is_vector fun(value: any): boolean
---@field plot fun(tick: integer, time: number, y: number, x?: number, ...: any) name, chart, colour
---@field histogram fun(tick: integer, time: number, name: string, values: any, state?: string): any
---@field mark_drawing fun() the rest of the tick is timed as drawing
---@field quit fun()
---@field restart fun(seed?: integer)
---@field set_look fun(title: string, size: V, background: Color, fade: number, rate: number)
native = {}

---Raises an error at the author's line.
---@param message string
function native.fail(message) end

---Raises an error that says what the value is and what it must be.
---@param value any
---@param what string
---@param expected string
function native.fail_type(value, what, expected) end

---Raises an error unless the value is a colour.
---@param value any
---@param what string
function native.check_color(value, what) end

---The name that the word is most likely a misspelling of.
---@param word string
---@param names string[]
---@return string?
function native.nearest(word, names) end

---Like `nearest`, but only where there is little doubt.
---@param word string
---@param names string[]
---@return string?
function native.misspelt(word, names) end

---Has the host tell the author of a mistake that stops nothing.
---@param text string empty for none
function native.set_warning(text) end

---Loads one of Moonpool's own files.
---@param name string
---@param environment table
---@return function?
function native.builtin(name, environment) end

---Loads one of the author's files, which the host finds.
---@param module string empty for the scene's own file
---@return function? file
---@return string? problem
function native.source(module) end

---A point `p` of the scene is at `p * scale + origin` in logical pixels.
---@param scale V
---@param origin V
---@param first_corner V
---@param second_corner V
function native.set_view(scale, origin, first_corner, second_corner) end

---The metamethods through which a member's fields reach the engine.
---@param names table the class's methods and properties
---@param kind integer
---@param index? function the author's own `__index`
---@param newindex? function the author's own `__newindex`
---@return function index
---@return function newindex
function native.accessors(names, kind, index, newindex) end

---Names the class of members that get their Lua object only when asked for.
---@param kind integer
---@param prototype table an instance that is never initialised
function native.register_class(kind, prototype) end

---Tells the worlds of a class's new method.
---@param name? any if left out, any method may have changed
function native.method_changed(name) end

---The draggable member at a point.
---@param world World
---@param point V
---@param reach number by which the point may miss a body or a wall
---@return Member?
function native.pick(world, point, reach) end

---Has each step take the body to the target; with no target, lets go.
---@param body Body
---@param target? V
function native.hold(body, target) end

---A number that is the same for all the functions that share the variable.
---@param holder function
---@param index integer
---@return integer
function native.upvalue_id(holder, index) end

---Replaces functions wherever the roots lead to them.
---@param roots any[] used up
---@param successors table<function, function>
---@param last_built_in integer the birth up to which objects are passed over
---@return function[] closures one of each prototype that was met
function native.replace_functions(roots, successors, last_built_in) end

---An object's rank in order of creation; 0 for a plain value.
---@param value any
---@return integer
function native.birth(value) end

---Gives the state of the random stream, and then sets it.
---@param state? string
---@return string
function native.random_state(state) end

---The code that the closures of one `function` expression share.
---@class moonpool.Prototype
---@field address lightuserdata
---@field hash integer of the code without its lines
---@field first integer its first line
---@field last integer its last line

---A function's prototype and all those nested in it, in the order of the text.
---@param holder function
---@return moonpool.Prototype[]
function native.prototypes(holder) end

---Gives a prototype the lines of another with the same hash.
---@param target lightuserdata
---@param source lightuserdata
function native.copy_lines(target, source) end

---A hash of the random stream, and of the entries with all that they lead to.
---@param entries any[][] of three values each, in any order
---@param names table<any, integer> of objects that are not looked into, and of upvalue ids
---@param last_built_in integer
---@return integer
function native.fingerprint(entries, names, last_built_in) end

---The name of what a slot holds, from its holder's name and its key.
---@param name integer
---@param key any
---@return integer
function native.name_within(name, key) end

---The scene's globals.
---@type table
globals = {}
