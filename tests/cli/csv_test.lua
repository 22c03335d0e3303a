-- `plot` and --csv.
local cli = require "cli"
local desktop = require "desktop"
local shell = require "shell"

local function table_of(text, ...)
  cli.write("a.lua", text)
  cli.succeeds({ "a.lua", "--headless", "--csv", "a.csv", ... })
  return cli.read("a.csv")
end

-- Each row must be whole, and be of the tick after the row before.
local function count_rows(text)
  local count = 0
  for line in text:gmatch("\n([^\n]+)") do
    count = count + 1
    cli.equal(line:gsub(",.*,", ","), count .. "," .. count)
  end
  cli.equal(text:sub(-1), "\n")
  return count
end

local COUNTING = 'function App:update() plot("n", clock.tick) end '

cli.test("rows are ticks that plot, and columns come in order of first use", function()
  local scene = cli.scene [[
    clock.rate = 4
    function App:init() plot("b", 7) end
    function App:update()
      if clock.tick == 1 then plot("a", 1) plot("b", 2, { x = 9, chart = "c" }) plot("a", 3) end
      if clock.tick == 4 then plot("a", 5) end
    end
    function App:draw() if clock.tick == 3 then plot("late", 4) end end]]
  local expected = "tick,time,b,a,late\n0,0,7,,\n1,0.25,2,3,\n3,0.75,,,4\n4,1,,5,\n"
  cli.equal(table_of(scene, "--ticks", 5), expected)
  cli.equal(table_of(scene, "--ticks", 5, "--screenshot", "a.png"), expected)
  cli.succeeds({ "a.lua", "--ticks", 5, "--csv", "b.csv", environment = desktop.environment() })
  cli.equal(cli.read("b.csv"), expected)
end)

cli.test("a picture of the set-up plots nothing", function()
  local scene = cli.scene 'function App:draw() plot("a", 1) end'
  cli.equal(table_of(scene, "--ticks", 0, "--screenshot", "a.png"), "tick,time\n")
end)

cli.test("a restart goes on in the same table", function()
  local scene = cli.scene [[
    clock.rate = 1
    function App:update() plot("n", 1) if clock.tick == 2 then self:restart() end end]]
  cli.equal(table_of(scene, "--ticks", 3), "tick,time,n\n1,1,1\n2,2,1\n1,1,1\n")
end)

cli.test("numbers are shortest, and a plain script's repeats are rows", function()
  local texts = { "0.1", "0.30000000000000004", "0.3333333333333333", "-2.5", "100000", "1e+23",
    "5e-324", "1.7976931348623157e+308", "5.684341886080802e-14", "9007199254740992" }
  local script = ("for _, n in ipairs({ %s, -0.0, 0 / 0, 1 / 0, -1 / 0 }) do plot('n', n) end")
    :format(table.concat(texts, ", "))
  local column = table_of(script):gsub("\n0,0,", " ")
  cli.equal(column, "tick,time,n " .. table.concat(texts, " ") .. " -0 nan inf -inf\n")
end)

cli.test("numbers of any size read back exactly", function()
  local text = table_of [[
    for power = -1074, 1023 do
      for _, number in ipairs({ 2.0 ^ power, random(1, 2) * 2.0 ^ power }) do
        plot("n", number)
        print(("%a"):format(number))
      end
    end]]
  local cells = text:gmatch("\n0,0,([^\n]+)")
  for exact in cli.succeeds({ "a.lua", "--headless" }):gmatch("%S+") do
    cli.equal(tonumber(cells()) + 0.0, tonumber(exact))
  end
  cli.equal(cells(), nil)
end)

cli.test("names are quoted, and are never formulas", function()
  local text = table_of [[
    for _, name in ipairs({ "a,b", 'say "x"', "two\nlines", "=1+1", "-x", "@a,b", " +1", "雨" }) do
      plot(name, 1)
    end]]
  cli.equal(text, 'tick,time,"a,b","say ""x""","two\nlines",\'=1+1,\'-x,"\'@a,b",\' +1,雨\n0,0'
    .. (",1"):rep(8) .. "\n")
end)

cli.test("a long run loses no row", function()
  cli.equal(count_rows(table_of(cli.scene(COUNTING), "--ticks", 50000)), 50000)
end)

cli.test("Ctrl+C leaves the ticks that were finished, even in an endless one", function()
  cli.write("a.lua", cli.scene(COUNTING .. [[
    function App:draw() if clock.tick == 20 then print("stuck") while true do end end end]]))
  local process <close> = shell.start(cli.command({ "a.lua", "--headless", "--csv", "a.csv" }))
  process:await("^stuck$")
  process:signal("INT")
  process:finish()
  cli.equal(count_rows(cli.read("a.csv")), 19)
end)

cli.test("a trusted scene that exits keeps its rows", function()
  local exit = "function App:draw() if clock.tick == 5 then os.exit() end end"
  cli.equal(count_rows(table_of(cli.scene(COUNTING .. exit), "--trust")), 4)
end)

cli.test("a failed tick and its replay leave no rows", function()
  cli.write("a.lua", cli.scene(COUNTING .. "function App:draw() assert(clock.tick < 9) end"))
  local window <close> = desktop.open({ "a.lua", "--ticks", 20, "--csv", "a.csv" })
  window:await("assertion failed")
  cli.write("a.lua", cli.scene(COUNTING .. 'plot("from the save", 1)'))
  cli.equal(window.process:finish(), 0)
  cli.equal(cli.read("a.csv"):match("^[^\n]*"), "tick,time,n")
  cli.equal(count_rows(cli.read("a.csv")), 20)
end)

cli.test("a failure leaves an existing file as it was", function()
  cli.write("a.csv", "precious")
  cli.write("a.lua", cli.scene(COUNTING .. "function App:draw() assert(clock.tick < 9) end"))
  cli.fails({ "a.lua", "--headless", "--csv", "a.csv" }, 1, "assertion failed")
  cli.write("a.lua", cli.scene(COUNTING))
  cli.fails({ "a.lua", "--headless", "--csv", "a.csv", script = 'ulimit -f 8 && exec "$@"' }, 1)
  cli.equal(cli.read("a.csv"), "precious")
  cli.equal(cli.ask("ls", "-A"), "a.csv\na.lua")
end)

cli.test("a wrong path or a full disk is reported", function()
  cli.write("a.lua", cli.scene(COUNTING))
  cli.fails({ "a.lua", "--headless", "--csv", "a.lua" }, 2, "--csv writes a .csv file")
  cli.fails({ "a.lua", "--headless", "--csv", "no/a.csv" }, 1, "cannot write no/a.csv")
  cli.ask("ln", "-s", "/dev/full", "full.csv")
  cli.fails({ "a.lua", "--headless", "--ticks", 3, "--csv", "full.csv" }, 1, "No space left")
end)

cli.test("histograms make no column and no row", function()
  cli.write("a.lua", cli.scene [[
    function App:update()
      plot.histogram("h", { 1, 2 })
      if clock.tick == 60 then plot("a", 7) end
    end]])
  cli.succeeds({ "a.lua", "--headless", "--ticks", 61, "--csv", "a.csv" })
  cli.equal(cli.read("a.csv"), "tick,time,a\n60,1,7\n")
end)

cli.test("values find their columns in any order of plotting", function()
  cli.write("a.lua", cli.scene [[
    function App:update()
      for i = 0, 1008 do
        local number = i * clock.tick % 1009
        plot("s" .. number, number + clock.tick)
      end
    end]])
  cli.succeeds({ "a.lua", "--headless", "--ticks", 20, "--csv", "a.csv" })
  local rows = 0
  for tick, values in cli.read("a.csv"):gmatch("\n(%d+),[^,]*,([^\n]*)") do
    local expected = {}
    for number = 0, 1008 do expected[number + 1] = number + tonumber(tick) end
    cli.equal(values, table.concat(expected, ","))
    rows = rows + 1
  end
  cli.equal(rows, 20)
end)

cli.test("names that never stop coming end the run", function()
  cli.write("a.lua", cli.scene [[
    function App:update()
      for i = 1, 1000 do plot(random() .. "", i) end
      self:restart()
    end]])
  cli.fails({ "a.lua", "--headless", "--csv", "a.csv" }, 1, "limit of 16382 names")
end)

cli.test("two_balls meet at 14/3 and swap velocities", function()
  cli.succeeds({ "two_balls", "--headless", "--ticks", 600, "--csv", "a.csv" })
  local text, count = cli.read("a.csv"), 0
  cli.equal(text:match("^[^\n]*"), "tick,time,x1,x2")
  for time, first, second in text:gmatch("\n%d+,([^,]+),([^,]+),([^\n]+)") do
    local before, after = math.min(tonumber(time), 14 / 3), math.max(time - 14 / 3, 0)
    assert(math.abs(first - (-0.75 + 0.2 * before - 0.1 * after)) < 1e-12, time)
    assert(math.abs(second - (0.75 - 0.1 * before + 0.2 * after)) < 1e-12, time)
    count = count + 1
  end
  cli.equal(count, 600)
end)

cli.finish()
