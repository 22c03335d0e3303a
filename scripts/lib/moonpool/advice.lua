-- Says what to do about an error, from its message and its line of source. It runs in the error
-- handler, and calls none of the author's code.
local check = require "moonpool.check"
local classes = require "moonpool.class"
local foreign = require "moonpool.foreign"

local LONGEST_LINE = 400 -- the patterns below take more than linear time
local LIBRARIES = { "math", "draw", "table", "string", "random" }
local OPEN_BLOCK = "a function, if, for or do above lacks its end"

-- Pairs of a pattern for a message, and advice.
local MESSAGES = {
  { "^'end' expected.* near <eof>", OPEN_BLOCK },
  { "^<eof> expected near 'end'", "this end has nothing to close" },
  { "^<eof> expected", "the file's return must come last" },
  { "^'then' expected near '='", "compare with ==" },
  { "^'then' expected", "write if condition then ... end" },
  { "^'do' expected", "write for i = 1, 10 do ... end, or while condition do ... end" },
  { "^'}' expected %(to close", "is a comma missing before this?" },
  { "near '<\\[12]%d%d>'", "outside strings and comments Lua takes only ASCII; look for a curly "
    .. "quote, a long dash or an unusual space" },
  { "call a World value %(for iterator", "write for body in world:bodies() do" },
  { "call a table value %(for iterator", "write for _, item in ipairs(list) do" },
  { "function value %(field 'bodies'%)", "count them with world.body_count" },
  { "function value %(global 'draw'%)", "a function of yours has replaced draw; write "
    .. "function App:draw()" },
  { "number value %(local 'self'%)", "a method that is declared with a colon has self already; "
    .. "take it out of the brackets" },
  { "^attempt to add a 'string'", "join text with .." },
  { "^attempt to concatenate a boolean", "use tostring(value)" },
  { "^bad argument .* to 'format' %(number has no integer", "%d takes whole numbers; use %.0f" },
  { "^bad argument .* to 'random' %(number has no integer", "random(low, high) takes fractions" },
  { "^attempt to compare .*Wire", "test a wire's output with w >> wire.when(test)" },
  { "^attempt to call a Wire value", "it is a wire already, so leave out the brackets" },
  { "number, not a Wire$", "apply a function to wires with wire.lift(f, a, b)" },
  { "expected, got Wire%)$", "apply a function to wires with wire.lift(f, a, b)" },
  { "^a wire has no '[xy]'", "write w >> function(v) return v.x end" },
  { "must be a V, not a table$", "write V(x, y)" },
  { "must be a V, not %-?%d", "write V(x, y)" },
  { "must be a V, not a Body$", "use its location" },
  { "^plot's value .* not V%(", "plot its x, its y or its magnitude()" },
  { "^param's options must be a table", 'write param("name", 5, { min = 0, max = 10 })' },
  { "^the high end of random .* a table", "random.pick(list) chooses from a list" },
  { "^each part of rgb.*, not %d%d", "divide by 255" },
  { "^each part of rgb.*, not %-?%d", "clamp(x, 0, 1) keeps a number in range" },
  { "^each part of hsl.*, not %d%d", "divide degrees by 360, and percentages by 100" },
  { "^each part of hsl.*, not %-?%d", "hue % 1 goes round the wheel, and clamp(x, 0, 1) keeps the "
    .. "others in range" },
  { "no color is named '%x%x%x%x%x%x'$", "hex digits need a # before them" },
  { "no color is named 'rgba?%(", "call rgb(1, 0.5, 0) without quotes" },
}

-- Patterns for a message and for its line, and advice.
local SITUATIONS = {
  { "function", "pairs%(.*[.:]bodies", "write for body in world:bodies() do" },
  { "nil", "for%s+[%w_]+%s*,.*:bodies%(", "write for body in world:bodies() do" },
  { "nil", "%[0%]", "lists start at 1" },
  { "nil", "%[random%(", "random gives fractions; use random.pick(list) or math.random(#list)" },
  { "function", "%.magnitude%s*[^%w_(%s]", "magnitude is a method: write v:magnitude()" },
}

---@param rules string[][]
---@param text string
---@return string?
local function first_match(rules, text)
  for _, rule in ipairs(rules) do
    if text:find(rule[1]) then return rule[2] end
  end
end

-- The line without its comment and the insides of its strings.
---@param chunk string
---@param number integer
---@return string
local function code_at(chunk, number)
  for line in (native.texts[chunk] or ""):gmatch("([^\n]*)\n?") do
    number = number - 1
    if number == 0 then
      line = line:sub(1, LONGEST_LINE):gsub('"[^"]*"', '""'):gsub("'[^']*'", "''")
      return (line:gsub("%-%-.*", ""))
    end
  end
  return ""
end

-- The variables of the author's innermost function, or nothing if the error is in loading a file.
---@param chunk string
---@param number integer
---@return table<string, any>?
local function variables_at(chunk, number)
  for level = 2, 20 do
    local frame = debug.getinfo(level, "Slf")
    if not frame then return nil end
    if frame.source == "@" .. chunk and frame.currentline == number then
      local variables = {}
      for i = 1, 255 do
        local name, value = debug.getupvalue(frame.func, i)
        if name then variables[name] = value end
      end
      for i = 1, 200 do
        local name, value = debug.getlocal(level, i)
        if name and name:find("^[%a_]") then variables[name] = value end
      end
      return variables
    end
  end
end

-- An object's own fields, then those of its class.
---@param object any
---@return table[]
local function layers_of(object)
  if type(object) ~= "table" then return {} end
  local metatable = debug.getmetatable(object)
  local methods = metatable and rawget(metatable, "methods")
  local record = classes.records[type(methods) == "table" and rawget(methods, "class") or object]
  return { object, record and record.names }
end

---@param layers table[]
---@param name string
---@return any
local function find(layers, name)
  for _, layer in ipairs(layers) do
    if rawget(layer, name) ~= nil then return rawget(layer, name) end
  end
end

-- Gives the tables in which the last name of a path such as "self.ball.speed" is looked up.
---@param scope table[]
---@param path string
---@return table[] layers
---@return string name
local function follow(scope, path)
  local layers = scope
  for name in path:gmatch("([%w_]+)[.:]") do layers = layers_of(find(layers, name)) end
  return layers, path:match("[%w_]*$")
end

---@param layers table[]
---@param word string
---@param choose fun(word: string, names: string[]): string?
---@return string?
local function nearest_in(layers, word, choose)
  local names = {}
  for _, layer in ipairs(layers) do
    for name in next, layer do
      if type(name) == "string" and not name:find("^_") then names[name] = true end
    end
  end
  local nearest = choose(word, check.names_of(names))
  return nearest ~= word and nearest or nil
end

---@param scope table[]
---@param name string
---@return string?
local function about_variable(scope, name)
  if find(layers_of(scope[1].self), name) ~= nil then
    local is_method = type(find(layers_of(scope[1].self), name)) == "function"
    return ("did you mean self%s%s?"):format(is_method and ":" or ".", name)
  end
  for _, library in ipairs(LIBRARIES) do
    if find(layers_of(rawget(globals, library)), name:lower()) then
      return ("did you mean %s.%s?"):format(library, name:lower())
    end
  end
  local nearest = nearest_in(scope, name, native.misspelt)
  return nearest and ("did you mean '%s'?"):format(nearest)
    or ("nothing named '%s' is declared above this line"):format(name)
end

---@param scope table[]
---@param path string an expression that was nil
---@return string?
local function about_nil(scope, path)
  local layers, name = follow(scope, path)
  local known = foreign.names[path:gsub(":", ".")]
  if known then return known end
  if name == path then return about_variable(scope, name) end
  if not layers[1] then return nil end
  local is_part = name == "x" or name == "y"
  if is_part and find(layers, "location") then return "did you mean location." .. name .. "?" end
  if layers[2] and find(layers, "body_count") and (name == "add" or name == "remove") then
    return "Body(world, options) adds a body, and body:remove() takes it out"
  end
  local nearest = nearest_in(layers, name, native.nearest)
  if nearest then return ("did you mean '%s'?"):format(nearest) end
  return foreign.fields[name]
    or layers[1] == rawget(globals, "scene") and ("set self.%s in init first"):format(name) or nil
end

-- Moonpool's checks see a nil but not its name, so this looks for the one argument that is nil.
---@param scope table[]
---@param code string
---@return string?
local function about_nil_argument(scope, code)
  for path in code:gmatch("[(,=]%s*([%a_][%w_.]*)%s*%f[,)}]") do
    local layers, name = follow(scope, path)
    local is_global = name == path and not ("nil true false"):find(name, 1, true)
    local is_missing = (is_global or name ~= path and layers[2]) and find(layers, name) == nil
    local advice = is_missing and about_nil(scope, path)
    if advice then return ("%s is nil: %s"):format(path, advice) end
  end
end

---@param message string
---@param code string
---@param scope table[]
---@return string?
local function about_running(message, code, scope)
  for _, situation in ipairs(SITUATIONS) do
    if message:find(situation[1]) and code:find(situation[2]) then return situation[3] end
  end
  local colon = code:match("^%s*(draw):") or code:match("%f[%w_.](mouse):down")
    or code:match("%f[%w_.](keyboard):down")
  if colon then return ("call %s's functions with a dot, not a colon"):format(colon) end
  local kind, name = message:match("a nil value %((%a+) '([%w_]+)'%)$")
  if kind == "global" then return about_nil(scope, name) end
  if kind == "field" or kind == "method" then
    local path = code:match("%f[%w_.]([%a_][%w_.]*[.:]" .. name .. ")%f[^%w_]")
    return path and about_nil(scope, path)
  end
  if message:find("not nil$") or message:find("is made in a world") then
    return about_nil_argument(scope, code)
  end
  local owner, field = message:match("^(%a+) has no field '([%w_]+)'$")
  return owner and foreign.names[owner .. "." .. field] or first_match(MESSAGES, message)
end

---@param message string without its place
---@param chunk string
---@param number integer the line
---@return string?
return function(message, chunk, number)
  message = message:sub(1, LONGEST_LINE)
  local code, variables = code_at(chunk, number), variables_at(chunk, number)
  if variables then return about_running(message, code, { variables, globals }) end
  return message:find(" near [^<]") and first_match(foreign.syntax, code)
    or first_match(MESSAGES, message)
end
