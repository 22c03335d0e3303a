-- A vector class as scenes write one where the host has none.
local Vector = {}
Vector.__index = Vector

---@param x number
---@param y number
---@return table
local function new(x, y) return setmetatable({ x = x, y = y }, Vector) end

function Vector.__add(a, b) return new(a.x + b.x, a.y + b.y) end

function Vector.__sub(a, b) return new(a.x - b.x, a.y - b.y) end

function Vector.__mul(a, factor) return new(a.x * factor, a.y * factor) end

function Vector.__div(a, divisor) return new(a.x / divisor, a.y / divisor) end

function Vector.__mod(a, b) return new(a.x % b.x, a.y % b.y) end

function Vector:magnitude() return math.sqrt(self.x * self.x + self.y * self.y) end

function Vector:limit(most)
  local length = self:magnitude()
  return length > most and self * (most / length) or self
end

return new
