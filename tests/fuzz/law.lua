-- Each byte of the global `choices` picks a form for the next hole. The forms pay no heed to types,
-- and so reach the compiler's refusals and errors. Every loop and recursion ends.
local twins = require "twins"

local forms = {}

forms.X = { "n", "m", "o" }
forms.E = {
  "X", "b.angle", "b.spin", "b.velocity", "1", "0.5", "0", "-0.0", "2", "-3", "200", "1e308", "nil",
  "true", "false", "'x'", "'10'", "b", "self", "self.list", "self.offset", "b.fixed", "b.mass",
  "math.mininteger", "math.maxinteger", "(1 << 53)", "(0 / 0)", "math.huge", "(b.angle > 0)",
  "(b.spin < 1)", "math.floor(b.angle)", "(...)", "F", "(E O E)", "(E O E)", "(E O E)", "(U E)",
  "(E and E or E)", "F(L)", "F(L)", "(F(L))", "(E)(L)", "(E):M(L)", "b.velocity:M(L)", "(E)[E]",
  "(E).x", "(E).mass", "{ L }", "{ x = E, [E] = E }", "V(E, E)", "('x'):rep(41)",
  "(function(n, ...) local m, o = m, o S return L end)(L)", "function(...) return E, E end",
  "N", "N", "N", "N", "N", "N", "N", "N", "N", "N", "N", "N", "(N O N)", "(N O N)", "(N O N)",
  "F(N)", "F(N, N)", "V(N, N):M(V(N, N))", "V(N, N):M(N)", "param('gain', 2)", "next(E)",
  "setmetatable({ x = E }, meta)", "setmetatable({ x = N }, meta)", "(getmetatable(E) == meta)",
  "rawget({ L }, E)", "rawset({}, E, E)", "self.flow", "self.location", "b.world.gravity",
}
forms.N = { "b.angle", "b.spin", "2", "0", "-1.5", "0.0", "math.floor(b.spin)", "math.maxinteger",
  "(b.spin > 0 and N or N)", "(N O N)", "E" }
forms.L = { "E", "E, E", "E, E, E", "...", "E, ...", "E, F(L)", "E, E, E, E, E, E, E, E, E, E" }
forms.O = { "+", "-", "*", "/", "//", "%", "^", "..", "==", "~=", "<", "<=", ">", ">=", "and", "or",
  "&", "|", "~", "<<", ">>" }
forms.U = { "-", "not", "#", "~" }
forms.F = { "select", "type", "tonumber", "rawequal", "rawlen", "ipairs", "assert", "V", "noise",
  "V.from_angle", "table.unpack", "table.pack", "math.abs", "math.min", "math.max", "math.floor",
  "math.ceil", "math.sqrt", "math.fmod", "math.modf", "math.log", "math.atan", "math.exp",
  "math.deg", "math.tointeger", "math.type", "math.ult", "pass", "count_down" }
forms.M = { "unpack", "magnitude", "dot", "cross", "normalize", "perp", "limit", "clamp_length",
  "with_length", "with_x", "rotate", "lerp", "project", "reflect", "round", "angle", "scaled" }
forms.S = {
  "X = E", "X, X = L", "S S", "S S S", "if E then S end", "if E then S else S end",
  "if E then return L end", "do local n, m, o = L S end", "do local o <const> = E m = o end",
  "do local t <close> = E S end", "for n = 1, 2 do S if E then break end end",
  "do local i = 0 for n = E, E, E do i = i + 1 S if i == 3 then break end end end",
  "for i, m in ipairs(E) do S if i == 3 then break end end",
  "for n, m in count_down, E, 2 do S end",
  "do local i = 0 while i < 2 and E do i = i + 1 S end end",
  "do local i = 0 repeat local n = E i = i + 1 S until i == 2 or E end",
  "for _ = 1, 2 do if E then goto next end S ::next:: end",
  "do local t = { n, m } t[E] = E if E then t.x = E end n, m, o = t[1], t[2], t.x end",
  "for k, v in pairs({ N, N }) do n, m = k, v S end",
  "do local m = E o = function(...) return m, E end end",
  "do local function f(...) S return L end X = f(L) end",
}

-- These lean on the compiler's limits, and on the long forms of instructions.
local function numbered(form, count)
  local parts = {}
  for i = 1, count do parts[i] = form:gsub("@", i) end
  return table.concat(parts)
end

for _, count in ipairs({ 15, 31, 60, 180 }) do
  table.insert(forms.L, numbered("@, ", count) .. "L")
  table.insert(forms.S, "do " .. numbered("local v@ = n ", count) .. "S end")
  table.insert(forms.S, "do local function f(i) if i == 0 then return L end " ..
    "return E, f(i - 1) end X = f(" .. count .. ") end")
  table.insert(forms.S, "for i = 1, " .. count .. " do if b.angle > i / 9 then X = E end end")
  table.insert(forms.S, "for i = 1, " .. count .. " do if b.spin < i / 9 then o = { i, o } end end")
end
table.insert(forms.S, "do local _ " .. numbered("_ = @.25 ", 260) .. "S end")

local choices, place

local function expand(text, depth)
  return (text:gsub("%f[%w_][XENLOUFMS]%f[^%w_]", function(kind)
    place = place + 1
    local list = forms[kind]
    return expand(list[(depth > 0 and choices:byte(place) or 0) % #list + 1], depth - 1)
  end))
end

-- `show` lets a value's type, and the sign of its zero, show in a finite force.
local template = [[
local function pass(...) return ... end
local function count_down(_, i) if i == 1 or i == 2 then return i - 1, i end end
local meta = { __index = function(t, k) return k, t end, __add = pass, __call = pass, __unm = pass,
  __concat = pass, __len = function(t) return t.x end, __lt = function(a) return rawlen(a) end,
  __eq = function(a, b) return a.x == b.x end, __newindex = function(t, _, v) rawset(t, 1, v) end }
local function show(x)
  if math.type(x) == nil then return #type(x) + (x and 0.5 or 0) end
  return (x > -1e6 and x < 1e6 and x or 7) + (1 / x < 0 and 0.125 or 0) + #math.type(x)
end
return function(self, b, ...)
  local n, m, o = b.spin, 3, b.velocity
  S
  return V(show(n), show(m) + show(o) / 4)
end]]

local App = class("App", Scene)

function App:update()
  choices, place = _G.choices, 0
  local text = expand(template, 7)
  -- A label may be repeated, or a constant assigned to.
  local chunk = load(text, "@generated")
  if chunk then twins.compare({ chunk() }, text) end
end

return App
