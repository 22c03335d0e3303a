---@meta

---A CSS name such as `"tomato"`, that name with `_light` or `_dark`, `"#rgb"`, `"#rgba"`,
---`"#rrggbb"`, `"#rrggbbaa"`, or what `rgb` or `hsl` returns.
---@alias Color string
---| "aliceblue"|"antiquewhite"|"aqua"|"aquamarine"|"azure"|"beige"|"bisque"|"black"
---| "blanchedalmond"|"blue"|"blueviolet"|"brown"|"burlywood"|"cadetblue"|"chartreuse"|"chocolate"
---| "coral"|"cornflowerblue"|"cornsilk"|"crimson"|"cyan"|"darkblue"|"darkcyan"|"darkgoldenrod"
---| "darkgray"|"darkgreen"|"darkgrey"|"darkkhaki"|"darkmagenta"|"darkolivegreen"|"darkorange"
---| "darkorchid"|"darkred"|"darksalmon"|"darkseagreen"|"darkslateblue"|"darkslategray"
---| "darkslategrey"|"darkturquoise"|"darkviolet"|"deeppink"|"deepskyblue"|"dimgray"|"dimgrey"
---| "dodgerblue"|"firebrick"|"floralwhite"|"forestgreen"|"fuchsia"|"gainsboro"|"ghostwhite"|"gold"
---| "goldenrod"|"gray"|"green"|"greenyellow"|"grey"|"honeydew"|"hotpink"|"indianred"|"indigo"
---| "ivory"|"khaki"|"lavender"|"lavenderblush"|"lawngreen"|"lemonchiffon"|"lightblue"|"lightcoral"
---| "lightcyan"|"lightgoldenrodyellow"|"lightgray"|"lightgreen"|"lightgrey"|"lightpink"
---| "lightsalmon"|"lightseagreen"|"lightskyblue"|"lightslategray"|"lightslategrey"
---| "lightsteelblue"|"lightyellow"|"lime"|"limegreen"|"linen"|"magenta"|"maroon"
---| "mediumaquamarine"|"mediumblue"|"mediumorchid"|"mediumpurple"|"mediumseagreen"
---| "mediumslateblue"|"mediumspringgreen"|"mediumturquoise"|"mediumvioletred"|"midnightblue"
---| "mintcream"|"mistyrose"|"moccasin"|"navajowhite"|"navy"|"oldlace"|"olive"|"olivedrab"|"orange"
---| "orangered"|"orchid"|"palegoldenrod"|"palegreen"|"paleturquoise"|"palevioletred"|"papayawhip"
---| "peachpuff"|"peru"|"pink"|"plum"|"powderblue"|"purple"|"rebeccapurple"|"red"|"rosybrown"
---| "royalblue"|"saddlebrown"|"salmon"|"sandybrown"|"seagreen"|"seashell"|"sienna"|"silver"
---| "skyblue"|"slateblue"|"slategray"|"slategrey"|"snow"|"springgreen"|"steelblue"|"tan"|"teal"
---| "thistle"|"tomato"|"turquoise"|"violet"|"wheat"|"white"|"whitesmoke"|"yellow"|"yellowgreen"
---| "transparent"

---A colour from its parts, each from 0 to 1.
---@param red number
---@param green number
---@param blue number
---@param alpha? number 1, opaque, if left out
---@return Color
function rgb(red, green, blue, alpha) end

---A colour from its place on the colour wheel. Each part is from 0 to 1.
---@param hue number 0 and 1 are red, 1/3 green, 2/3 blue
---@param saturation number 0 is grey
---@param lightness number 0 is black, 1 white
---@param alpha? number 1, opaque, if left out
---@return Color
function hsl(hue, saturation, lightness, alpha) end

---A colour between two others. A blend with `"transparent"` only fades.
---@param from Color
---@param to Color
---@param fraction number `from` at 0 and below, `to` at 1 and above
---@return Color
function blend(from, to, fraction) end
