-- The man page and the shells' completion keep up with --help.
local cli = require "cli"
local shell = require "shell"

local packaging = shell.ask({ "realpath", "../../src/packaging" })

local function words_of(text, pattern)
  local seen, words = {}, {}
  for word in text:gmatch(pattern) do seen[word] = true end
  for word in pairs(seen) do words[#words + 1] = word end
  table.sort(words)
  return table.concat(words, " ")
end

local function check_options(text)
  local option = "%f[-]%-%-%l[%l-]+"
  cli.equal(words_of(text, option), words_of(cli.succeeds({ "--help" }), option))
end

local function run(command)
  command.environment = { PATH = cli.programs .. ":" .. os.getenv("PATH"), HOME = cli.path("") }
  command.folder = cli.path("")
  return shell.ask(command)
end

-- Each gives what its shell offers at the end of a line.
local shells = {}

function shells.bash(line)
  return run({ "bash", "-c", [[
    source "$1"
    read -ra COMP_WORDS <<<"$2."
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _moonpool moonpool "${COMP_WORDS[-1]%.}" "${COMP_WORDS[-2]}"
    printf '%s\n' "${COMPREPLY[@]}"]], "bash", packaging .. "/moonpool.bash", line })
end

function shells.fish(line)
  return run({ "fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
    packaging .. "/moonpool.fish", line })
end

-- zsh completes only at a terminal. Ctrl+T inserts every match, and the line is then printed.
function shells.zsh(line)
  cli.write("functions/_moonpool", shell.read(packaging .. "/moonpool.zsh"))
  cli.write(".zshrc", [[
    fpath=(~/functions $fpath)
    autoload compinit && compinit -u -D
    zle -C all complete-word _generic
    zstyle ':completion:all:*' completer _all_matches _complete
    zstyle ':completion:all:*' insert true
    bindkey -e && bindkey '^T' all
    PS1=ready]])
  run({ "zsh", "-fc", [[
    zmodload zsh/zpty
    zpty inner TERM=vt100 zsh -d -i
    zpty -r inner seen '*ready*'
    zpty -w inner "$1"$'\C-t\C-a''print -l -- '$'\C-e'' >offered; exit'
    zpty -r inner >/dev/null || true]], "zsh", line })
  return (cli.read("offered"):gsub("^%s*moonpool\n", ""))
end

for name, complete in pairs(shells) do
  cli.test(name .. " offers every option, the commands, scenes and files", function()
    check_options(complete("moonpool --"))
    cli.write("drag race.lua", "")
    cli.write("film.gif", "")
    cli.contains(complete("moonpool dra"), "drag_and_boost", "drag_minimal", "drag race.lua")
    cli.contains(complete("moonpool pack gal"), "galperin")
    cli.contains(complete("moonpool new a.lua --from gal"), "galperin")
    cli.contains(complete("moonpool gas --record fi"), "film.gif")
    for command in cli.succeeds({ "--help" }):gmatch(" moonpool (%l+) ") do
      cli.contains(complete("moonpool " .. command:sub(1, 2)), command)
    end
  end)
end

cli.test("the man page has an entry for every option and command", function()
  local entries = {}
  for entry in shell.read(packaging .. "/moonpool.1.in"):gmatch("\n%.TP\n([^\n]*)") do
    entries[#entries + 1] = entry:gsub("\\%-", "-")
  end
  check_options(table.concat(entries, "\n"))
  for command in cli.succeeds({ "--help" }):gmatch(" moonpool (%l+) ") do
    cli.contains(table.concat(entries, "\n"), ".B " .. command)
  end
end)

cli.finish()
