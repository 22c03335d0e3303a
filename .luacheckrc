std = "lua54"
max_line_length = 100
codes = true
self = false -- a method need not use it
exclude_files = { "build*", ".cache" }

local open = { other_fields = true }
local writable = { other_fields = true, read_only = false }
stds.moonpool = {
  read_globals = {
    "blend", "clamp", "class", "hsl", "noise", "param", "rgb",
    V = open, draw = open, keyboard = open, mouse = open, plot = open, random = open,
    Body = writable, Scene = writable, Wall = writable, World = writable, Zone = writable,
    Rod = writable, Spring = writable,
    clock = writable, scene = writable, window = writable,
  },
}

for _, folder in ipairs({ "scripts", "tests", "bench" }) do files[folder].std = "+moonpool" end
files["scripts/lib"].read_globals = { "native", globals = writable }
files["bench"].std = "max+love+moonpool" -- the peers run on LuaJIT and LÖVE

-- Definitions declare the globals, and their functions have no bodies.
for _, path in ipairs({ "scripts/types", "scripts/private.lua" }) do
  files[path] = { std = "lua54", allow_defined_top = true, unused = false, ignore = { "131" } }
end
