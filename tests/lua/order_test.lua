local check = require "check"

-- Objects of every kind, oldest first.
local function make_objects(count)
  local objects = {}
  for i = 1, count do
    local kind = i % 4
    objects[i] = kind == 0 and {} or kind == 1 and V(i, i) or kind == 2 and function() return i end
      or coroutine.create(print)
  end
  return objects
end

local function by_next(subject)
  return next, subject, nil
end

-- The table must give each plain key once, and then its keys among `objects` in their order.
local function check_walk(walk, subject, objects, plain_count)
  local keys, seen = {}, {}
  for key, value in walk(subject) do
    assert(not seen[key] and value == subject[key])
    keys[#keys + 1], seen[key] = key, true
  end
  local place = plain_count
  for _, object in ipairs(objects) do
    if subject[object] then
      place = place + 1
      assert(rawequal(keys[place], object))
    end
  end
  check.equal(#keys, place)
end

check.test("in a table's first walk, object keys come last, oldest first", function()
  for _, size in ipairs({ 1, 3, 20, 300 }) do
    local objects = make_objects(size)
    for plain_count = 0, 20 do
      local subject = {}
      for _ = 1, size do subject[random.pick(objects)] = true end
      for i = 1, plain_count do subject[i % 2 == 0 and i or "key" .. i] = true end
      check_walk(random.pick({ pairs, by_next }), subject, objects, plain_count)
    end
  end
end)

-- Adds and clears keys at random, between whole walks, abandoned ones and walks that clear keys
-- while others run inside them. Checks each whole walk, and returns all that the walks gave.
local function churn(keys, seed, collects)
  math.randomseed(seed)
  local subject, size, trace = {}, 0, {}
  local function set(index, present)
    size = size + (present and 1 or 0) - (subject[keys[index]] and 1 or 0)
    subject[keys[index]] = present and index or nil
  end
  local function walk(depth)
    local due = {}
    for index, key in ipairs(keys) do due[index] = subject[key] end
    for key, index in pairs(subject) do
      assert(due[index] and rawequal(key, keys[index]))
      due[index], trace[#trace + 1] = nil, index
      if random() < 0.3 then set(index, false) end
      if random() < 0.1 then set(math.random(#keys), false) end
      if random() < 0.3 then check.equal(next(subject) == nil, size == 0) end
      if depth < 2 and random() < 0.1 then walk(depth + 1) end
      if random() < 0.03 then return end
    end
    for index in pairs(due) do check.equal(subject[keys[index]], nil) end
  end
  for round = 1, 300 do
    for _ = 1, math.random(0, #keys // 2 + 1) do set(math.random(#keys), random() < 0.7) end
    if collects and round % 20 == 0 then collectgarbage() end
    if random() < 0.5 then walk(1) else trace[#trace + 1] = select(2, next(subject)) or 0 end
  end
  return table.concat(trace, " ")
end

check.test("walks are complete, in an order that ignores addresses and the collector", function()
  for seed, size in ipairs({ 1, 2, 3, 3, 8, 20, 20, 60, 60 }) do
    local function make_keys()
      local keys = make_objects(size)
      if seed % 2 == 0 then keys[#keys + 1] = "plain" end
      return keys
    end
    check.equal(churn(make_keys(), seed, true), churn(make_keys(), seed, false))
  end
end)

check.test("walks are complete among many plain keys", function()
  for seed = 1, 10 do
    assert(#churn({ 1, 2, 3, "a", "b", true, 0.5, table.unpack(make_objects(seed)) }, seed) > 0)
  end
end)

check.test("a walk can start from any key", function()
  local objects = make_objects(3)
  local subject = { [objects[1]] = 1, [objects[2]] = 2 }
  check.equal(select(2, next(subject, objects[1])), 2)
  subject[objects[3]] = 3
  check.equal(next(subject, objects[3]), nil)
  check.equal(select(2, next(subject, objects[2])), 3)
end)

check.test("a table does not remember every key that has passed through it", function()
  local objects, subject = make_objects(20000), {}
  collectgarbage()
  local before = collectgarbage("count")
  for _, object in ipairs(objects) do
    subject[object] = true
    assert(rawequal(next(subject), object))
    subject[object] = nil
  end
  collectgarbage()
  assert(collectgarbage("count") - before < 20 and next(subject) == nil)
end)

local function make_mixed(object_count, plain_count)
  local subject = {}
  for i, object in ipairs(make_objects(object_count)) do subject[object] = i end
  for i = 1, plain_count do subject["key" .. i] = object_count + i end
  return subject
end

check.test("fields can be cleared during a walk, with other walks inside it", function()
  for round = 1, 60 do
    local plain_count = round % 3 * 5
    local subject, keys, left = make_mixed(20, plain_count), {}, 20 + plain_count
    for key, value in pairs(subject) do keys[value] = key end
    local done = {}
    for key, value in random.pick({ pairs, by_next })(subject) do
      assert(not done[value])
      for _, cleared in ipairs({ value, math.random(#keys) }) do
        if not done[cleared] then left = left - 1 end
        done[cleared], subject[cleared == value and key or keys[cleared]] = true, nil
      end
      if round % 10 == 0 then collectgarbage() end
      check.equal(next(subject) == nil, left == 0)
      local inner = 0
      for _ in pairs(subject) do inner = inner + 1 end
      check.equal(inner, left)
    end
    check.equal(left, 0)
  end
end)

check.test("taking the first key until none is left goes oldest first", function()
  local subject = make_mixed(100, 0)
  for expected = 1, 100 do
    local key, value = next(subject)
    check.equal(value, expected)
    subject[key] = nil
  end
  check.equal(next(subject), nil)
end)

check.test("a walk keeps neither keys nor tables alive", function()
  local kept, weak = make_objects(10), setmetatable({}, { __mode = "k" })
  local function fill()
    for _, object in ipairs(kept) do weak[object], weak[{}] = true, true end
    local inner = make_mixed(5, 0)
    for _ in pairs(inner) do weak[inner] = true end
    for key in pairs(weak) do assert(key) end
  end
  fill()
  collectgarbage()
  check_walk(pairs, weak, kept, 0)
end)

check.test("lists keep their order, and __pairs is honoured and may yield", function()
  local visited = {}
  for _, letter in pairs({ "a", "b", "c", [{}] = "d" }) do visited[#visited + 1] = letter end
  check.equal(table.concat(visited), "abcd")
  local proxy = setmetatable({}, { __pairs = function() return ipairs({ coroutine.yield() }) end })
  local walk = coroutine.wrap(function()
    local sum = 0
    for _, value in pairs(proxy) do sum = sum + value end
    return sum
  end)
  walk()
  check.equal(walk(3, 4), 7)
end)

check.test("string keys have one order in every run", function()
  local subject, keys = { a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1 }, {}
  for key in pairs(subject) do keys[#keys + 1] = key end
  check.equal(table.concat(keys), "dcbahgfe")
end)

check.test("tostring and %p count in place of addresses", function()
  local older, newer = {}, function() end
  local serial = tonumber(tostring(newer):match("^function: (.*)"))
  assert(serial < 1000)
  check.equal(tostring(older), ("table: 0x%x"):format(serial + 1))
  check.equal(("%p"):format(newer), ("0x%x"):format(serial))
end)

check.test("bad arguments", function()
  check.fails(function() pairs(nil) end, "pairs", "table expected, got nil")
  check.fails(function() pairs(V.one) end, "table expected, got V")
  check.fails(function() next(3) end, "next", "table expected")
end)
