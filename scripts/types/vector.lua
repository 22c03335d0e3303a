---@meta

---A vector of two numbers. It never changes, so sharing one is always safe.
---@class V
---@field x number the part across; read only
---@field y number the part down, or up in a view that has y up; read only
---@operator add(V|number): V
---@operator sub(V|number): V
---@operator mul(V|number): V
---@operator div(V|number): V
---@operator mod(V|number): V
---@operator unm: V
---@operator concat(V|string|number): string
local Vector = {}

---Makes vectors: `V(x, y)`.
---@class VConstructor
---@field zero V V(0, 0)
---@field one V V(1, 1)
---@overload fun(x: number, y: number): V
V = {}

---A vector with each part random in [0, 1).
---@return V
function V.rand() end

---The vector at an angle from the x axis, towards the y axis.
---@param angle number radians
---@param length? number 1 if left out
---@return V
function V.from_angle(angle, length) end

---The length.
---@return number
function Vector:magnitude() end

---The same as `magnitude`.
---@return number
function Vector:length() end

---The length times itself.
---@return number
function Vector:magnitude_squared() end

---The same direction with length 1. An error for the zero vector.
---@return V
function Vector:normalize() end

---The same direction with length 1, or zero for the zero vector.
---@return V
function Vector:normalize_or_zero() end

---The same direction with another length. Zero stays zero.
---@param length number
---@return V
function Vector:with_length(length) end

---The same direction with a length from `min` to `max`. Zero stays zero.
---@param min number
---@param max number
---@return V
function Vector:clamp_length(min, max) end

---The same direction with a length of at most `max`.
---@param max number
---@return V
function Vector:limit(max) end

---A vector with this x and the same y.
---@param x number
---@return V
function Vector:with_x(x) end

---A vector with this y and the same x.
---@param y number
---@return V
function Vector:with_y(y) end

---The dot product, `x * other.x + y * other.y`.
---@param other V
---@return number
function Vector:dot(other) end

---The cross product, `x * other.y - y * other.x`.
---@param other V
---@return number
function Vector:cross(other) end

---A quarter turn from the x axis towards the y axis: `V(-y, x)`.
---@return V
function Vector:perp() end

---The distance to another point.
---@param other V
---@return number
function Vector:distance(other) end

---The angle from the x axis towards the y axis, from -pi to pi; 0 for the zero vector.
---@return number
function Vector:angle() end

---Turned from the x axis towards the y axis.
---@param angle number radians
---@return V
function Vector:rotate(angle) end

---The point part of the way to another: this one at 0, `other` at 1.
---@param other V
---@param fraction number
---@return V
function Vector:lerp(other, fraction) end

---The rebound from a surface.
---@param normal V of any length but zero
---@return V
function Vector:reflect(normal) end

---The part that lies along another vector; zero if that is zero.
---@param onto V
---@return V
function Vector:project(onto) end

---Each part rounded, halves away from zero.
---@param digits? integer after the decimal point: 0 if left out, -2 for hundreds
---@return V
function Vector:round(digits) end

---Both parts.
---@return number x
---@return number y
function Vector:unpack() end
