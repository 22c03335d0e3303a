-- The harness of the Lua tests. Each *_test.lua is a plain script for `moonpool --headless`: it
-- calls check.test for each case, and a failure ends the run with an error.
local check = {}

function check.test(name, body)
  body()
  print("ok " .. name)
end

function check.equal(actual, expected)
  if actual ~= expected then
    error(("got %s, expected %s"):format(tostring(actual), tostring(expected)), 2)
  end
end

-- Numbers or vectors.
function check.near(actual, expected, tolerance)
  local off = actual - expected
  off = type(off) == "number" and math.abs(off) or off:magnitude()
  if off ~= off or off > (tolerance or 1e-12) then
    error(("got %s, expected %s: off by %g"):format(tostring(actual), tostring(expected), off), 2)
  end
end

-- The call must raise an error that starts with a line of the test file and holds every text given.
function check.fails(body, ...)
  local ok, message = pcall(body)
  if ok then error("the call did not fail", 2) end
  message = tostring(message)
  if not message:find("^[%w_]+_test%.lua:%d+: ") then error("no test line in: " .. message, 2) end
  for _, text in ipairs({ ... }) do
    if not message:find(text, 1, true) then error(("no %q in: %s"):format(text, message), 2) end
  end
end

return check
