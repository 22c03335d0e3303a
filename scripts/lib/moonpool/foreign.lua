-- What people bring from other languages and frameworks, and what takes its place here.
local foreign = {}

---@param groups table<string, string> advice, by names with spaces between
---@return table<string, string> by name
local function by_name(groups)
  local advice = {}
  for names, text in pairs(groups) do
    for name in names:gmatch("%S+") do advice[name] = text end
  end
  return advice
end

-- By the expression that was nil.
foreign.names = by_name({
  ["self"] = "declare the method with a colon, as in function App:update(dt)",
  ["this"] = "Lua calls it self",
  ["dt"] = "name it in the method, as in function App:update(dt)",
  ["wire"] = 'begin the file with local wire = require "wire"',
  ["love"] = "this is not LÖVE; `moonpool new FILE` writes a scene to start from",
  ["super self.super"] = "name the parent, as in Body.init(self, world, options)",
  ["createCanvas"] = "set window.size = V(width, height)",
  ["width height window.width window.height"] = "use window.size.x and window.size.y",
  ["mouseX mouseY mouse.x mouse.y"] = "use mouse.location.x and mouse.location.y",
  ["frameCount"] = "use clock.tick",
  ["millis"] = "use clock.time, in seconds",
  ["deltaTime clock.dt"] = "dt is the argument of update, and always 1 / clock.rate",
  ["background draw.background draw.clear"] = 'set window.background = "black"',
  ["fill stroke noFill noStroke strokeWeight draw.fill draw.stroke draw.color"] =
    'each call takes its own style, as in draw.circle(centre, 10, "red")',
  ["ellipse draw.ellipse"] = "use draw.circle, after draw.scale(V(2, 1)) for an oval",
  ["triangle draw.triangle"] = "use draw.polygon({ a, b, c })",
  ["Vector Vec2 vec2 vector createVector V.new"] = "write V(x, y)",
  ["range"] = "count with for i = 1, 10 do",
  ["len"] = "the length of a list is #list",
  ["str"] = "use tostring",
  ["int round math.round"] = "math.floor(x) rounds down, and math.floor(x + 0.5) to the nearest",
  ["constrain math.clamp"] = "use clamp(value, low, high)",
  ["lerp math.lerp"] = "write a + (b - a) * fraction, or for vectors a:lerp(b, fraction)",
  ["lerpColor"] = "use blend(from, to, fraction)",
  ["random.randint random.int"] = "math.random(low, high) gives a whole number",
  ["TWO_PI TAU math.tau"] = "write 2 * math.pi",
  ["console"] = "use print",
})

-- By the field or method that was nil, whatever its owner.
foreign.fields = by_name({
  ["append push"] = "add to a list with table.insert(list, value)",
  ["length"] = "the length of a list is #list",
  ["new"] = "call the class itself, as in World() or Body(world)",
})

-- Pairs of a pattern for a line that does not compile, without its strings, and advice.
foreign.syntax = {
  { "^%s*//", "a comment starts with --" },
  { "^%s*/%*", "a comment starts with --" },
  { "^%s*#", "a comment starts with --" },
  { "^%s*def%s", "write function name() ... end" },
  { "^%s*import%s", 'the libraries are there already, and require "name" loads a file of yours' },
  { "^%s*class%s+%a", 'write local Ball = class("Ball", Body)' },
  { "^%s*let%s", "declare a variable with local" },
  { "^%s*var%s", "declare a variable with local" },
  { "^%s*const%s", "declare a variable with local" },
  { "[-+*/]=", "Lua has no += and the like; write x = x + 1" },
  { "%+%+", "Lua has no ++; write x = x + 1" },
  { "!=", '"not equal" is ~=' },
  { "===", '"equal" is ==' },
  { "&&", "write and" },
  { "||", "write or" },
  { "!", "write not" },
  { "%*%*", "a power is written x ^ 2" },
  { "%f[%w_]elif%f[^%w_]", "write elseif" },
  { "%f[%w_]continue%f[^%w_]", "Lua has no continue; put the rest of the loop in an if" },
  { "[=(,]%s*%[[^[=]", "a list is written { 1, 2, 3 }" },
  { "[{,]%s*[%a_][%w_]*:%s", "a table's field is written { name = value }" },
  { "^%s*[%a_][%w_]*:%s", "a table's field is written { name = value }" },
}

return foreign
