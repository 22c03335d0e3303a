-- Every function and field, called rightly and wrongly by misuse/scene.lua. For a longer hunt:
--   MISUSE_SEEDS=100 lua5.4 misuse_test.lua PATH/TO/moonpool
local cli = require "cli"
local shell = require "shell"

-- The definitions have every name, as names_test.lua checks.
local function write_names()
  local definitions = "\n" .. shell.ask({ "sh", "-c", "cat ../../scripts/types/*.lua" })
  local names, seen = {}, {}
  for _, pattern in ipairs({ "@field ([%w_]+)", "\nfunction [%w.:]-([%w_]+)%(", "\n(%w+) = " }) do
    for name in definitions:gmatch(pattern) do
      if not seen[name] then seen[name], names[#names + 1] = true, ("%q"):format(name) end
    end
  end
  table.sort(names)
  cli.write("names.lua", "return { " .. table.concat(names, ", ") .. " }")
end

for seed = 1, tonumber(os.getenv("MISUSE_SEEDS")) or 1 do
  cli.test("no crash, raw error, NaN or half-made change with seed " .. seed, function()
    write_names()
    for _, name in ipairs({ "scene.lua", "stage.lua", "values.lua" }) do
      cli.write(name, shell.read("misuse/" .. name))
    end
    cli.equal(cli.succeeds({ "scene.lua", "--headless", "--seed", seed, "--timeout", 0,
      "--screenshot", "a.png", "--ticks", 200 }), "")
  end)
end

cli.finish()
