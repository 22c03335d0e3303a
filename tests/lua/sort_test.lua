local check = require "check"

local SIZES = { 0, 1, 2, 3, 9, 64, 65, 1000 }

local function make(count, element)
  local list = {}
  for i = 1, count do list[i] = element(i) end
  return list
end

local function check_same_elements(list, original)
  check.equal(#list, #original)
  local counts = {}
  for _, value in ipairs(original) do counts[value] = (counts[value] or 0) + 1 end
  for _, value in ipairs(list) do
    assert(counts[value] > 0)
    counts[value] = counts[value] - 1
  end
end

check.test("sorts as < does", function()
  local kinds = {
    function() return random(-1, 1) end,
    function(i) return -i end,
    function() return math.random(9) end,
    function() return random.pick({ math.maxinteger - math.random(50), 2.0 ^ 63, -math.huge }) end,
    function() return tostring(math.random(500)) end,
    function() return "a\0" .. math.random(500) end,
  }
  for _, count in ipairs(SIZES) do
    for _, kind in ipairs(kinds) do
      local list = make(count, kind)
      local original = { table.unpack(list) }
      table.sort(list)
      for i = 2, count do assert(list[i - 1] <= list[i]) end
      check_same_elements(list, original)
    end
  end
end)

check.test("ties keep their order", function()
  local by_key = { __lt = function(a, b) return a.key < b.key end }
  for _, count in ipairs(SIZES) do
    for _, comparison in ipairs({ by_key.__lt, false }) do
      local list = make(count, function(i)
        return setmetatable({ key = math.random(5), place = i }, by_key)
      end)
      table.sort(list, comparison or nil)
      for i = 2, count do
        local a, b = list[i - 1], list[i]
        assert(a.key < b.key or a.key == b.key and a.place < b.place)
      end
    end
  end
  local numbers = { 1.0, 1, 0, 1.0 }
  table.sort(numbers)
  check.equal(table.concat(numbers, " "), "0 1.0 1 1.0")
end)

check.test("a comparison that contradicts itself, or empties the list, loses nothing", function()
  for _, count in ipairs(SIZES) do
    local original = make(count, tostring)
    local list = { table.unpack(original) }
    table.sort(list, function() return random() < 0.5 end)
    table.sort(list, function() return true end)
    check_same_elements(list, original)
    table.sort(list, function(a, b)
      list[math.random(count)] = nil
      return tonumber(a) < tonumber(b)
    end)
    for i = 1, count do check.equal(list[i], original[i]) end
  end
end)

check.test("an error leaves the list as it was", function()
  local list, calls = make(100, function(i) return -i end), 0
  check.fails(function()
    table.sort(list, function(a, b)
      calls = calls + 1
      if calls == 200 then error("enough") end
      return a < b
    end)
  end, "enough")
  list[101] = "text"
  assert(select(2, pcall(table.sort, list)):find("attempt to compare"))
  for i = 1, 100 do check.equal(list[i], -i) end
end)

check.test("a proxy is sorted through its metamethods", function()
  local list = { 3, 1, 2 }
  local function length() return #list end
  table.sort(setmetatable({}, { __index = list, __newindex = list, __len = length }))
  check.equal(table.concat(list), "123")
end)

check.test("bad arguments", function()
  check.fails(function() table.sort(nil) end, "table expected")
  check.fails(function() table.sort({ 2, 1 }, "up") end, "function expected")
  local endless = setmetatable({}, { __len = function() return math.maxinteger end })
  check.fails(function() table.sort(endless) end, "too big")
end)
