-- Run by Moonpool: calls every function and writes every field, rightly and wrongly, also from
-- methods, metamethods and coroutines. It prints what is amiss. Calls that work are kept and
-- varied, so it needs no list of what each function takes.
local names = require "names"
local stage = require "stage"
local values = require "values"
local wire = require "wire"

local pick, chance = random.pick, math.random
local CALLS_A_ROUND, DEEPEST = 40, 3
local LEFT_ALONE = { print = true, require = true, scene = true, Scene = true }
local CALLABLE = { V = true, random = true, plot = true }

local act
local depth, meddlings, reported = 0, 0, {}

local function report(what, problem)
  local key = what .. problem:gsub("[%d%.e+-]+", "")
  if not reported[key] then print(("tick %d: %s: %s"):format(clock.tick, what, problem)) end
  reported[key] = true
end

local function meddle()
  meddlings = meddlings + 1
  if depth >= DEEPEST or chance() < 0.5 then return nil end
  if chance() < 0.1 then error("on purpose") end
  if chance() < 0.1 and coroutine.isyieldable() then coroutine.yield() end
  act()
end

local any

local function options()
  local result = {}
  for _ = 1, chance(0, 3) do result[pick(names)] = any() end
  return result
end

local makers = { values.number, values.number, values.number, values.vector, values.vector,
  values.vector, values.boolean, values.word, stage.member, options,
  function() return stage.member(Body) end,
  function() return pick(stage.worlds) end,
  function() return values.list(pick({ values.vector, values.number, stage.member })) end,
  function() return function() meddle() return { location = values.vector() } end end,
  function() return pick({ wire.time, wire.time * V.one, rgb(1, 0, 0), Body }) end,
  function() return pick({ values.trap(meddle), pick(stage.bare), coroutine.create(meddle) }) end,
  function() return values.forgery(pick({ V.one, stage.member(), stage.worlds[1], wire.time })) end,
  function() return nil end }

function any()
  return pick(makers)()
end

-- A value of the same sort, so that the call gets past its checks of types.
local function vary(value)
  local metatable = getmetatable(value)
  if type(value) == "number" then return values.number() end
  if type(value) == "boolean" then return values.boolean() end
  if type(value) == "string" then return chance() < 0.7 and value or values.word() end
  if stage.is_vector(value) then return values.vector() end
  if type(value) ~= "table" then return value end
  if metatable then
    local Kind = stage.kind_of(value)
    return Kind == World and pick(stage.worlds) or Kind and stage.member(Kind) or value
  end
  local copy = {}
  for key, item in pairs(value) do copy[key] = vary(item) end
  if chance() < 0.1 and not copy[1] then copy[pick(names)] = any() end
  return copy
end

local function describe(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value):sub(1, 50) end
  if getmetatable(value) then return "object" end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = key .. " = " .. describe(item) end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

stage.build(meddle)
local world, body = stage.worlds[1], stage.member(Body)
local style = { fill = "red", stroke = "red", width = 1, size = 9, align = "left" }
local pack = table.pack

-- Calls with tables of options, which chance would not find.
local OPTIONS = {
  World = pack({ bounds = { V.zero, V.one }, gravity = V.one, edges = "wrap" }),
  Body = pack(world, { location = V.one, mass = 1, radius = 1 }),
  Zone = pack(world, { location = V.one, size = V.one, damping = 1 }),
  Wall = pack(world, { points = { V.zero, V.one } }),
  Spring = pack(world, { a = body, b = body, stiffness = 1, length = 1 }),
  Rod = pack(world, { a = body, b = V.one }),
  ["World.raycast"] = pack(world, V.zero, V.one, { radius = 1, ignore = { body } }),
  ["draw.arrow"] = pack(V.zero, V.one, style),
  ["draw.polygon"] = pack({ V.zero, V.one, V.one, V.one, V.one }, style),
  ["draw.text"] = pack("", V.one, style),
  plot = pack("", 1, { x = 1, chart = "" }),
  param = pack("x", 1, { min = 0, max = 2, step = 1 }),
}

-- Each target is { name, call, examples }.
local targets, on_members = {}, {}

local function add(name, call)
  local target = { name = name, call = call, examples = { OPTIONS[name] } }
  target.is_on_members = stage.fields[_G[name:match("%a+")]]
  targets[#targets + 1] = target
  if target.is_on_members then on_members[#on_members + 1] = target end
  return target
end

local function add_functions(owner, subject, make_first)
  for _, word in ipairs(names) do
    local readable, found = pcall(function() return subject[word] end)
    if readable and type(found) == "function" then
      add(owner .. "." .. word, found).make_first = make_first
    end
  end
end

local function add_kind(name, Kind)
  local function instance() return Kind == World and pick(stage.worlds) or stage.member(Kind) end
  add_functions(name, Kind, instance)
  add(name, function(...) return (stage.keep(Kind(...))) end)
  for _, field in ipairs(stage.fields[Kind]) do
    add(name .. "." .. field .. " =", function(self, value)
      if stage.kind_of(self) then self[field] = value end
    end).make_first = instance
  end
end

local function add_everything()
  for _, name in ipairs({ "World", "Body", "Zone", "Wall", "Spring", "Rod" }) do
    add_kind(name, _G[name])
  end
  add_functions("Vector", V.one, values.vector)
  for operator in ("+ - * / % // ^ .. == <"):gmatch("%S+") do
    local operate = load(("local a, b = ... return a %s b"):format(operator))
    add("Vector " .. operator, function(a, b) pcall(operate, a, b) end).make_first = values.vector
  end
  add_functions("wire", wire)
  add_functions("wire:", wire.time, function() return wire.time end)
  for _, name in ipairs(names) do
    local global = _G[name]
    local is_ours = not stage.fields[global] and not LEFT_ALONE[name]
    if is_ours and type(global) == "table" then add_functions(name, global) end
    if is_ours and (type(global) == "function" or CALLABLE[name]) then add(name, global) end
    for owner, front in pairs({ window = window, clock = clock, mouse = mouse }) do
      if pcall(function() return front[name] end) then
        add(owner .. "." .. name .. " =", function(value) front[name] = value end)
      end
    end
  end
end

local function arguments_for(target)
  if #target.examples > 0 and chance() < 0.85 then
    local example = pick(target.examples)
    local arguments = { n = example.n + (chance() < 0.1 and 1 or 0) }
    for i = 1, arguments.n do arguments[i] = vary(example[i]) end
    if arguments.n > 0 and chance() < 0.3 then arguments[chance(arguments.n)] = any() end
    return arguments
  end
  local arguments = { n = chance(0, 4) }
  for i = 1, arguments.n do arguments[i] = pick({ any, values.number, values.vector })() end
  if target.make_first and chance() < 0.8 then arguments[1] = target.make_first() end
  return arguments
end

local function attempt(call, arguments)
  return table.pack(call(table.unpack(arguments, 1, arguments.n)))
end

-- Whether the call worked, and its results or its error.
local function try(call, arguments)
  if chance() < 0.8 then return pcall(attempt, call, arguments) end
  local worked, results = coroutine.resume(coroutine.create(attempt), call, arguments)
  return worked, results or {}
end

local function judge_error(target, problem)
  local is_raw = problem:find("attempt to [^y]") or problem:find("bad argument")
  if is_raw or not problem:find("^%a+%.lua:%d+: ") then report(target.name, problem) end
  if depth == 0 and meddlings == 0 and problem:find("that it is running") then
    report(target.name, "an earlier step never ended")
  end
end

-- A step can take seconds to reach its limit of impacts, so `--set long=true` must ask for that.
local function is_affordable(target, arguments)
  if target ~= targets.step or param("long", false) then return true end
  local dt = arguments[2]
  if type(dt) ~= "number" or not (dt > 0 and dt < math.huge) then return true end
  arguments[2] = math.min(dt, 0.5)
  return stage.is_tame()
end

function act()
  local target = chance() < 0.15 and targets.step or pick(chance() < 0.6 and on_members or targets)
  local arguments = arguments_for(target)
  if not is_affordable(target, arguments) then return target, true end
  depth = depth + 1
  local worked, results = try(target.call, arguments)
  depth = depth - 1
  if not worked then
    judge_error(target, results)
    return target, false
  end
  target.examples[math.min(#target.examples + 1, chance(3, 5))] = arguments
  if target.is_on_members and stage.holds_nan(results) then
    report(target.name, "gave NaN for " .. describe(arguments))
  end
  return target, true
end

local function play_round()
  values.wildness = pick({ 0.02, 0.2, 0.6 })
  stage.build(meddle)
  local state = stage.state()
  for _ = 1, CALLS_A_ROUND do
    meddlings = 0
    local before, target, worked = state, act()
    state = stage.state()
    if stage.holds_nan(state) then return report(target.name, "left NaN in a field") end
    local may_stop_halfway = meddlings > 0 or target == targets.step or target.name == "World.spawn"
    if not worked and not may_stop_halfway and stage.differs(before, state) then
      report(target.name, "failed, but changed something")
    end
  end
end

-- Tries every list of up to three plain arguments, until one works.
local function find_example(target)
  local plain = { 1, V(3, 4), "red", "left", { V.zero, V.one, V(1, 0) }, { 1, 2 }, wire.time, Body,
    function() return {} end, true }
  for code = 0, #plain * (1 + #plain * (1 + #plain)) do
    local arguments, rest = { target.make_first and target.make_first() }, code
    while rest > 0 do
      arguments[#arguments + 1], rest = plain[(rest - 1) % #plain + 1], (rest - 1) // #plain
    end
    arguments.n = #arguments
    if pcall(attempt, target.call, arguments) then return arguments end
  end
end

local App = class("App", Scene)

function App.init()
  add_everything()
  local working = 0
  for _, target in ipairs(targets) do
    if target.name == "World.step" then targets.step = target end
    if target.make_first then stage.build(function() end) end
    target.examples[#target.examples + 1] = find_example(target)
    if target.examples[1] then working = working + 1 end
  end
  -- The rest are such as `init`, and fields that can only be read.
  assert(#targets > 190 and working > 0.8 * #targets, working .. " of " .. #targets)
end

-- With this fade every tick is painted.
function App.draw()
  play_round()
  window.size, window.view, window.fade, clock.rate = V(64, 48), nil, 0, 60
end

return App
