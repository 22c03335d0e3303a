---@meta

---A random float: `random()` in [0, 1), `random(high)` in [0, high), `random(low, high)` in
---[low, high). The same seed gives the same numbers.
---@class Random
---@overload fun(low?: number, high?: number): number
random = {}

---A number from a normal distribution.
---@param mean? number 0 if left out
---@param deviation? number 1 if left out
---@return number
function random.gaussian(mean, deviation) end

---One element of a list that is not empty, each as likely as the others.
---@generic T
---@param list T[]
---@return T
function random.pick(list) end

---Smooth noise from 0 to 1, with features about 1 apart. It depends only on the point and the seed.
---@param x number
---@param y? number 0 if left out
---@param z? number 0 if left out
---@return number
function noise(x, y, z) end
