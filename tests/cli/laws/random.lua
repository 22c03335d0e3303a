-- Compares random laws. Each is loaded under one name, so that --profile adds them up.
local twins = require "twins"

local forms = {}

forms.N = {
  leaves = { "b.mass", "b.angle", "b.spin", "b.location.x", "b.velocity.y", "b.radius",
    "b.friction",
    "b.restitution", "n", "m", "n", "m", "0", "0.0", "-0.0", "1", "2", "-3", "0.5", "1000", "2.5",
    "self.strength", "self.count", "self.list[2]", "#self.list", "up", "clock.tick", "math.pi",
    "param('gain', 2)", "mouse.location.x", "self.damping" },
  "(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % 3)", "(N % -2.5)", "(N // 2)", "(N // -0.75)",
  "(N % F)", "(N // F)", "(N - 0)", "(- N)", "(N ^ 2)", "(N ^ N)", "(math.abs(N) ^ 1.5)", "(1 / N)",
  "(B and N or N)", "(B and 0 or 0.0)", "(B and N or N)", "(O or N)", "I", "I", "math.abs(N)",
  "math.min(N, N)", "math.max(N, N, N)", "math.max(0, N)", "math.sqrt(N)", "math.sin(N)",
  "math.cos(N)", "math.tan(N)", "math.asin(N)", "math.acos(N)", "math.atan(N)", "math.atan(N, N)",
  "math.exp(N)", "math.log(N)", "math.log(N, N)", "math.log(N, 10)", "math.fmod(N, F)",
  "math.deg(N)", "math.rad(N)", "(math.modf(T))", "select(2, math.modf(T))", "noise(T)",
  "noise(T, T)", "noise(T, T, T)", "W.x", "W.y", "W:magnitude()", "W:magnitude_squared()",
  "W:dot(W)", "W:cross(W)", "W:distance(W)", "W:angle()", "self:scaled(N)", "ramp(N, N)",
  "sum(N, N, N)", "sum(W:unpack())", "({ N, N })[2]",
}
forms.F = { leaves = { "b.mass", "b.angle", "0.0", "-1.5" }, "(N + 0.0)" }
forms.T = { leaves = { "b.angle", "b.location.y", "b.spin", "4" }, "tame(N)" }
forms.I = {
  leaves = { "math.floor(b.angle)", "math.ceil(b.spin)", "7", "0", "-1" },
  "math.floor(T)", "math.ceil(T)", "(I * I)", "(I - I)", "(- I)", "(I % -4)", "(I // 3)",
  "math.fmod(I, 3)", "(math.tointeger(T) or 5)", "(B and 1 or -1)",
}
forms.O = { leaves = { "nil", "false", "self.missing" }, "(B and N)", "(B and N or nil)",
  "maybe(N)" }
forms.B = {
  leaves = { "b.angle > 0", "b.spin <= 1", "b.fixed", "b.solid", "flag", "true", "b.mass == 2" },
  "(N < N)", "(N <= N)", "(N > 1)", "(N >= 2.0)", "(N == N)", "(N ~= 0)", "(W == W)", "(not (B))",
  "(B and B)", "(B or B)", "((B) == (B))", "(O == nil)", "(math.type(N) == 'integer')",
  "(type(O) == 'number')", "(1 / N < 0)",
}
forms.W = {
  leaves = { "b.velocity", "b.location", "v", "v", "self.offset", "V.zero", "V.one", "self.flow" },
  "V(N, N)", "(W + W)", "(W - W)", "(W * N)", "(N * W)", "(W / N)", "(N - W)", "(W % N)", "(W * W)",
  "(- W)", "(W - 1)", "(B and W or W)", "V.from_angle(N)", "V.from_angle(N, N)", "W:perp()",
  "W:normalize_or_zero()", "(W + V(0.1, 0.3)):normalize()", "W:with_length(N)", "W:with_x(N)",
  "W:with_y(N)", "W:limit(math.abs(T))", "W:clamp_length(1, 2 + math.abs(T))", "W:rotate(N)",
  "W:lerp(W, N)", "W:project(W)", "W:reflect(W + V(0.1, 0.3))", "W:round()", "W:round(I % 5 - 2)",
}
forms.S = {
  leaves = { "n = n + 1", "m = m * b.mass", "v = v:perp()" },
  "n = N", "m = N", "v = W", "flag = B", "n, m = m, N", "if B then S end", "if B then S else S end",
  "if B then S elseif B then S else S end", "if B then return finish(N, W) end",
  "if B then return end", "if B then return nil end", "for i = 1, self.count do m = m + i S end",
  "for i = 1, 0, -0.5 do if B then break end n = n - i end",
  "for _, k in ipairs(self.list) do n = n * k S end",
  "do local i = 0 while i < 3 do i = i + 1 if B then S else S end end end",
  "do local i = 0 repeat i = i + 1 S until i == 2 or B end",
  "do local o = O if o then n = o + n end end",
  "do local function f(x) return x * m + N end n = f(N) end",
  "do local t = { x = N } if B then t.x = N end m = t.x end",
}

-- A capital letter that stands alone is a hole.
local function expand(text, depth)
  return (text:gsub("%f[%w_][NFTIOBWS]%f[^%w_]", function(kind)
    local list = (depth <= 0 or math.random(6) == 1) and forms[kind].leaves or forms[kind]
    return expand(list[math.random(#list)], depth - 1)
  end))
end

-- `finish` lets a number's type, its being NaN and the sign of its zero show in a finite force.
local prelude = [[
local up = 1.25
local function tame(x) if x > -1e6 and x < 1e6 then return x end return x ~= x and 7 or 9.5 end
local function ramp(x, low) if x < low then return 0 elseif x > 4 then return 4.0 end return x end
local function maybe(x) if x > 0 then return x end end
local function sum(...)
  local s = 0 for i = 1, select("#", ...) do s = s + select(i, ...) end
  return s
end
local function show(x) return tame(x) + (1 / x < 0 and 0.125 or 0) end
local function finish(n, v)
  return V(show(v.x) + show(n), show(v.y) + (math.type(n) == "integer" and 1 or 0))
end
]]

local template = [[
return function(self, b)
  local n, m, v, flag = b.spin, 0, b.velocity, b.angle < 1
  S
  S
  S
  return finish(N, W) + finish(n, v) * 0.5 + finish(m, v) * 0.25
end]]

for _ = 1, param("laws", 600) do
  local texts, laws = {}, {}
  for i = 1, math.random(4) == 1 and 3 or 1 do
    texts[i] = expand(template, math.random(2, 4))
    laws[i] = assert(load(prelude .. texts[i], "@generated"))()
  end
  twins.compare(laws, table.concat(texts, "\n"))
end
