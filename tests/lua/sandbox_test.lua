local check = require "check"

check.test("nothing reaches outside", function()
  for _, name in ipairs({ "io", "os", "debug", "package" }) do
    check.equal(_G[name], nil)
    check.equal(load("return " .. name)(), nil)
    check.fails(function() require(name) end, "--trust")
  end
  for _, name in ipairs({ "dofile", "loadfile", "native" }) do check.equal(_G[name], nil) end
  check.equal(require("math"), math)
end)

check.test("Moonpool's own modules are private", function()
  for _, name in ipairs({ "moonpool.driver", "moonpool/driver", "moonpool/boot" }) do
    check.fails(function() require(name) end, "cannot require")
  end
end)

check.test("load takes only text", function()
  check.equal(load("return x", "chunk", "t", { x = 1 })(), 1)
  assert(select(2, load("\27Lua", "chunk", "b")):find("binary"))
  check.equal(string.dump, nil)
end)

check.test("finalizers are refused", function()
  check.fails(function() setmetatable({}, { __gc = print }) end, "__gc", "--trust")
  check.fails(function() class("Mortal").__gc = print end, "__gc", "--trust")
end)

check.test("a scene may reuse the names of the standard library", function()
  local names, kept = { "type", "pairs", "next", "setmetatable", "table", "V" }, {}
  for _, name in ipairs(names) do kept[name], _G[name] = _G[name], 0 end
  window.size = window.size / 2
  local mass = class("Heavy", Body)(World(), { mass = 9 }).mass
  for _, name in ipairs(names) do _G[name] = kept[name] end
  check.equal(mass, 9)
end)
