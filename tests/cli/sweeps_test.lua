-- The manual's sweeps, run as they are written.
local cli = require "cli"
local shell = require "shell"

local manual = assert(shell.read("../../docs/sweeps.md"))

local function commands_under(heading)
  return assert(manual:match("\n## " .. heading .. "\n.-```sh\n(.-)```"))
end

local function run(commands, task)
  local environment = { HOME = cli.path("") }
  environment.PATH = table.concat({ cli.path("bin"), cli.programs, os.getenv("PATH") }, ":")
  environment.SLURM_ARRAY_TASK_ID = task
  return shell.run({ "bash", "-ec", commands, folder = cli.path(""), environment = environment })
end

local function obey(heading, task)
  local result = run(commands_under(heading), task)
  assert(result.status == 0, result.err)
end

-- The merged table must hold every run's rows, as a run by itself gives them.
local function check_table(scene)
  obey("One table")
  local merged = cli.read("sweep.csv")
  cli.equal(merged:match("^[^\r\n]*"), "drag,seed,tick,time,energy")
  cli.equal(select(2, merged:gsub("\n", "")), 1 + 9 * 600)
  for _, drag in ipairs({ "-0.01", "-0.02", "-0.04" }) do
    for seed = 1, 3 do
      cli.succeeds({ scene, "--headless", "--ticks=600", "--set=drag=" .. drag, "--seed", seed,
        "--csv=one.csv" })
      local rows = cli.read("one.csv"):match("\n(.*)")
      local marked = rows:gsub("[^\n]+", drag .. "," .. seed .. ",%0")
      assert(merged:find(marked, 1, true), "no rows of " .. drag .. "," .. seed)
    end
  end
end

cli.test("GNU parallel sweeps into one table, and does not repeat finished runs", function()
  obey("On one machine")
  check_table("drag_and_boost")
  local log = cli.read("runs.log")
  obey("On one machine")
  cli.equal(cli.read("runs.log"), log)
end)

-- The other machine is a folder, which a stand-in for ssh enters. It sets no SHELL, and sends no
-- file back while the file `cut` exists.
local function set_up_machines(machines)
  cli.write("bin/ssh", [[#!/bin/sh
    while [ "$1" != far ]; do shift; done
    shift
    [ "$1" != -- ] || shift
    case "$*" in *--sender*) [ ! -e "${0%/*}/../cut" ] || exit 255 ;; esac
    unset SHELL
    cd "${0%/*}/../far" && HOME=$PWD exec sh -c "$*"]])
  cli.ask("chmod", "+x", "bin/ssh")
  cli.ask("mkdir", "far")
  cli.write("machines.txt", machines)
  cli.write("energy.lua", 'return function() return param("drag", -0.5) * random() end')
  cli.write("pool.lua", cli.scene 'function App:update() plot("energy", require "energy"()) end')
end

for _, slots in ipairs({ 1, 3 }) do
  local name = "the command for many machines sends the scene and fetches the tables, %d at once"
  cli.test(name:format(slots), function()
    set_up_machines(("%d/:\n%d/far\n"):format(slots, slots))
    obey("Across machines")
    check_table("pool.lua")
    cli.contains(cli.read("runs.log"), "\tfar\t", "\t:\t")
    cli.equal(cli.ask("find", "far", "-name", "*.csv", "-o", "-name", "*.lua"), "")
  end)
end

cli.test("a table that does not arrive is named, and only such runs are repeated", function()
  set_up_machines("1/:\n1/far\n")
  cli.write("cut", "")
  local result = run(commands_under("Across machines"))
  local lost = select(2, cli.read("runs.log"):gsub("\tfar\t", ""))
  assert(lost > 0)
  cli.equal(result.status, 1)
  cli.equal(select(2, result.err:gsub("no table for %-0%.0%d %d\n", "")), lost)
  cli.ask("rm", "cut")
  obey("Across machines")
  check_table("pool.lua")
  cli.equal(select(2, cli.read("runs.log"):gsub("\tmoonpool ", "")), lost)
  obey("Across machines")
  assert(not cli.read("runs.log"):find("moonpool"))
end)

cli.test("the Slurm script's tasks cover the sweep", function()
  local first, last = manual:match("%-%-array=(%d+)%-(%d+)")
  for task = tonumber(first), tonumber(last) do obey("As a Slurm array", task) end
  check_table("drag_and_boost")
end)

cli.test("runs with different columns are not merged", function()
  cli.write("runs/1_1.csv", "tick,time,a,b\n1,1,2,3\n")
  cli.write("runs/1_2.csv", "tick,time,b,a\n1,1,3,2\n")
  local result = run(commands_under("One table"))
  cli.equal(result.status, 1)
  cli.contains(result.err, "runs/1_2.csv has other columns")
end)

cli.finish()
