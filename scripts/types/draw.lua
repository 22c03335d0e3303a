---@meta

---@class StyleOptions
---@field fill? Color|false the inside of a shape, or the colour of text
---@field stroke? Color|false a line or an outline; with no `fill`, the shape is hollow
---@field width? number of a line or an outline, in logical pixels (1.5)
---@field size? number of text, in logical pixels (16)
---@field align? "left"|"center"|"right" the side of the text that is at its location ("left")

---A plain colour fills closed shapes and text, and strokes lines.
---@alias Style Color|StyleOptions

---Drawing, in scene units. Later calls paint over earlier ones.
---@class Draw
draw = {}

---A circle.
---@param centre V
---@param radius number
---@param style? Style
function draw.circle(centre, radius, style) end

---A rectangle around its centre.
---@param centre V
---@param size V
---@param style? Style
function draw.rect(centre, size, style) end

---A line with round ends.
---@param from V
---@param to V
---@param style? Style
function draw.line(from, to, style) end

---A line with a head at `to`, sized by the line's width.
---@param from V
---@param to V
---@param style? Style
function draw.arrow(from, to, style) end

---An open line through the points.
---@param points V[]
---@param style? Style
function draw.path(points, style) end

---A closed shape, which may be concave.
---@param points V[]
---@param style? Style
function draw.polygon(points, style) end

---Upright text, with its top at the location.
---@param text string|number|V UTF-8
---@param location V
---@param style? Style
function draw.text(text, location, style) end

---The next line of text at the top left: the values as `print` shows them, with spaces between.
---@param ... any
function draw.note(...) end

---Saves the transform, for `draw.pop`.
function draw.push() end

---Brings back the transform that `draw.push` saved.
function draw.pop() end

---Moves what is drawn next.
---@param offset V
function draw.translate(offset) end

---Turns what is drawn next, from the x axis towards the y axis.
---@param angle number radians
function draw.rotate(angle) end

---Scales what is drawn next, except line widths and text sizes.
---@param factor number|V
function draw.scale(factor) end

---Draws in logical pixels, whatever the view, until the next `draw.pop`.
function draw.screen() end
