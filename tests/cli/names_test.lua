-- The definitions for editors, and the manual, know every name that the program has.
local cli = require "cli"
local shell = require "shell"

local function files_in(folder, pattern)
  local paths = shell.ask({ "find", folder, "-maxdepth", 1, "-name", pattern })
  local files = {}
  for path in paths:gmatch("[^\n]+") do files[path:match("([^/]+)%.%a+$")] = shell.read(path) end
  return files
end

local function sorted_keys(set, pattern)
  local keys = {}
  for key in pairs(set) do keys[#keys + 1] = pattern:format(key) end
  table.sort(keys)
  return keys
end

-- The words of the program's C strings and built-in Lua. The linker keeps "size" as the end of
-- "window.size", so the ends of a C string count too.
local function words_of_program()
  cli.ask("objcopy", "-O", "binary", "--only-section=.rodata", cli.program, "constants")
  local words = {}
  for word, after in cli.read("constants"):gmatch("(%l[%l%d_]*)(.)") do
    for start = 1, after == "\0" and #word or 1 do
      if word:find("^%l", start) and #word - start < 32 then words[word:sub(start)] = true end
    end
  end
  return words
end

-- Gives a list of { owner, name }.
local function names_of_program()
  local standard = sorted_keys(_G, "%s = true")
  local module = "return { words = { %s }, standard = { %s }, libraries = { %s } }"
  cli.write("given.lua", module:format(
    table.concat(sorted_keys(words_of_program(), "%q"), ","), table.concat(standard, ","),
    table.concat(sorted_keys(files_in("../../scripts/lib", "*.lua"), "%q"), ",")))
  cli.write("walk.lua", shell.read("names/walk.lua"))
  local names = {}
  local printed = cli.succeeds({ "walk.lua", "--headless", "--timeout", 0 })
  for owner, name in printed:gmatch("(%S+) (%S+)") do names[#names + 1] = { owner, name } end
  return names
end

-- What follows a field's type.
local function description_of(text)
  return text:gsub("%b()", "()"):gsub("%b<>", ""):gsub("^fun%(%): ", ""):match("^%S+ (.+)")
end

-- Gives each class's and table's { parent, names }, where a name maps to whether it is described.
local function read_definitions()
  local owners = setmetatable({}, { __index = function(self, name)
    self[name] = { names = {} }
    return self[name]
  end })
  for _, text in pairs(files_in("../../scripts/types", "*.lua")) do
    for block in (text .. "\n"):gmatch("(.-)\n\n") do
      local described = block:find("^%-%-%-[^@]") ~= nil
      local class, parent = block:match("@class (%w+):? *(%w*)")
      local variable = block:match("\nlocal (%w+) = {}") or block:match("\n(%w+) = ")
      local owner, method = block:match("\nfunction (%w+)[.:]([%w_]+)%(")
      local global = block:match("\nfunction ([%w_]+)%(") or block:match("\n(%w+) = ")
      -- Names are filed by variable, which joins a kind's class with its instances.
      if class then owners[variable or class].parent = parent ~= "" and parent or nil end
      if block:find("@type %u") then owners[variable].parent = block:match("@type (%w+)") end
      for field, rest in block:gmatch("@field ([%w_]+)%?? ([^\n]+)") do
        owners[variable or class].names[field] = description_of(rest) ~= nil
      end
      for name in (block:match("@alias Button (.*)") or ""):gmatch('"([%l_]+)"') do
        owners.Button.names[name] = true
      end
      if owner then owners[owner].names[method] = described end
      if global then owners._G.names[global] = described end
    end
  end
  return owners
end

-- The owner itself, or the ancestor from which it has the name; nil if it is not defined.
local function definer(owners, owner, name)
  while owner and owners[owner].names[name] == nil do owner = owners[owner].parent end
  return owner
end

-- The reference is what the manual sets as code in its text and tables; examples do not count.
local function read_reference()
  local pages = {}
  for name, text in pairs(files_in("../../docs", "*.md")) do
    local spans = {}
    for span in text:gsub("```.-```", ""):gmatch("`(.-)`") do spans[#spans + 1] = span end
    pages[name] = { text = text, code = table.concat(spans, "\n") }
  end
  pages.tutorial, pages.architecture, pages["c-interface"] = nil, nil, nil
  return pages
end

local function has_word(text, word)
  return text:find("%f[%w_]" .. word .. "%f[^%w_]") ~= nil
end

-- What a page that explains an owner's names must name too, where that is not the owner.
local SUBJECTS = { _G = "%w+", Vector = "V", Wire = "wire", Button = "button_down", Hit = "hit",
  RayHit = "raycast", Ray = "raycast", Style = "draw", Plot = "plot", Param = "param",
  Object = "class", Member = "Body", Link = "Spring", Window = "window", Clock = "clock" }

local function is_in_reference(pages, owner, name)
  owner = owner:gsub("Options$", "")
  local subject = name == "init" and "class" or SUBJECTS[owner] or owner
  for _, page in pairs(pages) do
    if has_word(page.text, subject) and has_word(page.code, name) then return true end
  end
  return false
end

local names

local function check_each(find_problem)
  local problems = {}
  for _, entry in ipairs(names) do
    local problem = find_problem(table.unpack(entry))
    if problem then problems[("%s.%s %s"):format(entry[1], entry[2], problem)] = true end
  end
  assert(not next(problems), "\n" .. table.concat(sorted_keys(problems, "%s"), "\n"))
end

cli.test("the walk finds names of every sort", function()
  names = names_of_program()
  local lines = {}
  for i, entry in ipairs(names) do lines[i] = table.concat(entry, ".") end
  cli.contains(table.concat(lines, " ") .. " ", "_G.noise ", "World.max_speed ", "World.step ",
    "Body.removed ", "BodyOptions.mass ", "ZoneOptions.on_enter ", "Scene.restart ", "draw.arrow ",
    "StyleOptions.size ", "ParamOptions.step ", "PlotOptions.x ", "V.zero ", "Vector.lerp ",
    "window.view ", "mouse.location ", "wire.integral ", "Wire.step ", "Hit.normal ", "Button.tab ")
end)

cli.test("the definitions describe every name", function()
  local owners = read_definitions()
  check_each(function(owner, name)
    owner = definer(owners, owner, name)
    if not owner then return "is missing from scripts/types" end
    return not owners[owner].names[name] and "has no description in scripts/types"
  end)
end)

cli.test("the reference has every name", function()
  local pages, owners = read_reference(), read_definitions()
  check_each(function(owner, name)
    owner = definer(owners, owner, name) or owner
    return not is_in_reference(pages, owner, name) and "is missing from docs"
  end)
end)

cli.test("the definitions offer every colour's name", function()
  local offered, count = shell.read("../../scripts/types/color.lua"), 0
  for name in shell.read("../../src/script/library/color_names.c"):gmatch('{("%l+"), 0x') do
    cli.contains(offered, name)
    count = count + 1
  end
  cli.equal(count, 148)
end)

cli.finish()
