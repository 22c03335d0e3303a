-- The README and the manual: their examples run, and their links lead somewhere.
--
-- A Lua example is one of three things:
--   a scene, if its last line is a `return`. It runs for some ticks, with its buttons pressed.
--   a part of a scene, if it defines a method of App. It is added to the page's last scene, or to
--     BARE_SCENE if there is none yet, and stays there for the examples that follow.
--   else a plain script.
-- It must print just what the comments on its lines with `print` say, if it has any.
-- A console example runs beside the page's last scene, as pool.lua, and must print what it shows.
local cli = require "cli"
local shell = require "shell"

local ROOT = "../../"
local BARE_SCENE = cli.scene "function App:init() self.world = World() Body(self.world) end"
local OTHER_LANGUAGES = { c = true, cmake = true, json = true, sh = true, text = true }

-- Returns a page's fenced blocks as { language, line, text }, and its other lines.
local function parse(page)
  local blocks, prose, open, number = {}, {}, nil, 0
  for line in io.lines(ROOT .. page) do
    number = number + 1
    local language = line:match("^%s*```(.*)")
    if language and open then
      open = nil
    elseif language then
      open = { language = language, line = number, text = "" }
      blocks[#blocks + 1] = open
    elseif open then
      open.text = open.text .. line .. "\n"
    else
      prose[#prose + 1] = line
    end
  end
  assert(not open, page .. " ends inside a block")
  return blocks, prose
end

local function squeezed(text)
  return (text:gsub("[ \t]+", " "))
end

-- Adds to a scene a press, in its set-up, of each button that it compares with a name.
local function pressing_buttons(scene)
  local presses = ""
  for name in scene:gmatch('button == (%b"")') do
    presses = ("%s self:button_down(%s)"):format(presses, name)
  end
  local addition = "local init = App.init function App:init() init(self)" .. presses .. " end\n"
  return (scene:gsub("return App\n$", function(last) return addition .. last end))
end

local function run_lua(source, example)
  cli.write("example.lua", source)
  local printed = cli.succeeds({ "example.lua", "--headless", "--ticks=120" })
  local stated = {}
  for result in example:gmatch("print%([^\n]-%-%->? ([^\n]*\n)") do stated[#stated + 1] = result end
  if #stated > 0 then cli.equal(squeezed(printed), squeezed(table.concat(stated))) end
end

local function run_console(scene, example)
  local command, shown = example:match("^%$ ([^\n]*)\n(.*)")
  local path = cli.programs .. ":" .. os.getenv("PATH")
  cli.write("pool.lua", scene)
  local result = shell.run({ "sh", "-c", assert(command, "no line that starts with $"),
    folder = cli.path(""), environment = { PATH = path } })
  cli.equal(result.err .. result.out, shown)
  cli.equal(result.status, 0)
end

-- Returns the page's scene as this block leaves it, and the function that tests the block.
local function prepare(scene, block)
  local text = block.text
  if block.language == "console" then return scene, function() run_console(scene, text) end end
  if block.language ~= "lua" then return scene, function() error("an unknown language") end end
  if text:find("\nreturn [^\n]*\n$") then
    scene = text
  elseif text:find("function App:") then
    scene = scene:gsub("return App\n$", function(last) return text .. last end)
    assert(scene:find(text, 1, true), "the page's last scene does not return App")
  else
    return scene, function() run_lua(text, text) end
  end
  return scene, function() run_lua(pressing_buttons(scene), text) end
end

-- As GitHub names them.
local function anchors(page)
  local found = {}
  for _, line in ipairs(select(2, parse(page))) do
    local heading = line:match("^#+ (.*)")
    if heading then found[heading:lower():gsub("[^%w%-_ \128-\255]", ""):gsub(" ", "-")] = true end
  end
  return found
end

local function links(page)
  local text = table.concat(select(2, parse(page)), "\n"):gsub("`[^`]*`", "")
  local found = {}
  for _, pattern in ipairs({ "%]%(([^)]*)%)", 'src="([^"]*)"', 'href="([^"]*)"' }) do
    for target in text:gmatch(pattern) do
      if not target:find("^https://") then found[#found + 1] = target end
    end
  end
  return found
end

local SIGNATURES = { png = "\137PNG", gif = "GIF8" }

local function check_link(page, target)
  local file, anchor = target:match("^([^#]*)#?(.*)")
  local path = file == "" and page or (page:match("^.*/") or "") .. file
  local opened <close> = assert(io.open(ROOT .. path, "rb"))
  local signature = SIGNATURES[path:match("%w*$")]
  assert(not signature or opened:read(4) == signature, path .. " is no picture")
  assert(anchor == "" or anchors(path)[anchor], "no heading for " .. target)
end

local pages = {}
for page in shell.ask({ "sh", "-c", "ls README.md docs/*.md", folder = ROOT }):gmatch("[^\n]+") do
  pages[#pages + 1] = page
end

for _, page in ipairs(pages) do
  local scene = BARE_SCENE
  for _, block in ipairs((parse(page))) do
    if not OTHER_LANGUAGES[block.language] then
      local test
      scene, test = prepare(scene, block)
      cli.test(("the example at %s:%d runs"):format(page, block.line), test)
    end
  end
end

cli.test("every link and picture is there", function()
  local problems = {}
  for _, page in ipairs(pages) do
    for _, target in ipairs(links(page)) do
      local whole, problem = pcall(check_link, page, target)
      if not whole then problems[#problems + 1] = ("%s: %s\n"):format(page, problem) end
    end
  end
  cli.equal(table.concat(problems), "")
end)

cli.test("the table of contents names every page", function()
  local contents = shell.read(ROOT .. "docs/README.md")
  for _, page in ipairs(pages) do
    if not page:find("README") then cli.contains(contents, "(" .. page:match("[^/]*$") .. ")") end
  end
end)

cli.finish()
