// Colours are strings: names, looked up in a Lua table, and hex digits. A colour's spelling is its
// count of hex digits, or FIRST_NAME and up for a name.
#include "color_names.h"
#include "library.h"
#include "portable_math.h"
#include "registry.h"

enum { TRANSPARENT = 9, FIRST_NAME = 10, OPAQUE = 255 };
enum { PLAIN, LIGHT, DARK, SHADE_COUNT };
static const char *const shade_suffixes[SHADE_COUNT] = {"", "_light", "_dark"};

static uint32_t pack(const double parts[4]) {
  uint32_t rgba = 0;
  for (int i = 0; i < 4; i++) rgba |= (uint32_t)(fmin(fmax(parts[i], 0), 1) * 255 + 0.5) << 8 * i;
  return rgba;
}

static double row_times(const double row[3], const double column[3]) {
  return row[0] * column[0] + row[1] * column[1] + row[2] * column[2];
}

// Mixes in white (a target of 1) or black (0) in the Oklab space, where hues hold: mixed in sRGB,
// light blue would be violet. Oklab is linear in the cube roots of the eye's cone responses.
static void mix_towards(double parts[3], double target, double amount) {
  static const double to_cones[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                        {0.2119034982, 0.6806995451, 0.1073969566},
                                        {0.0883024619, 0.2817188376, 0.6299787005}};
  static const double from_cones[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292},
                                          {-1.2684380046, 2.6097574011, -0.3413193965},
                                          {-0.0041960863, -0.7034186147, 1.7076147010}};
  const double gamma = 2.2;
  double light[3], cones[3];
  for (int i = 0; i < 3; i++) light[i] = portable_pow(parts[i], gamma);
  for (int i = 0; i < 3; i++) {
    double root = portable_pow(row_times(to_cones[i], light), 1.0 / 3);
    cones[i] = portable_pow(root + (target - root) * amount, 3);
  }
  for (int i = 0; i < 3; i++) {
    parts[i] = portable_pow(fmax(row_times(from_cones[i], cones), 0), 1 / gamma);
  }
}

static uint32_t shade_of(uint32_t rgb, int shade) {
  double parts[4] = {(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, 1};
  if (shade == LIGHT) mix_towards(parts, 1, 0.55);
  if (shade == DARK) mix_towards(parts, 0, 0.33);
  return pack(parts);
}

static void push_hex(lua_State *L, uint32_t rgba, int digits) {
  char text[9] = "#";
  for (int i = 0; i < digits; i++) {
    int shift = digits <= 4 ? 8 * i : 4 * (i ^ 1);
    text[i + 1] = "0123456789abcdef"[rgba >> shift & 15];
  }
  lua_pushlstring(L, text, digits + 1);
}

void color_push(lua_State *L, color value) {
  if (value.spelling >= FIRST_NAME) {
    int name = value.spelling - FIRST_NAME;
    lua_pushfstring(L, "%s%s", named_colors[name / SHADE_COUNT].name,
                    shade_suffixes[name % SHADE_COUNT]);
  } else if (value.spelling == TRANSPARENT) {
    lua_pushliteral(L, "transparent");
  } else {
    int needed = value.rgba >> 24 == OPAQUE ? 6 : 8;
    push_hex(L, value.rgba, value.spelling ? value.spelling : needed);
  }
}

static bool parse_hex(const char *text, size_t digits, color *result) {
  // One more than each digit's value: a table, as branches on digits cannot be predicted.
  static const unsigned char values[256] = {
      ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
      12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16};
  if (digits != 3 && digits != 4 && digits != 6 && digits != 8) return false;
  uint32_t rgba = digits % 3 == 0 ? (uint32_t)OPAQUE << 24 : 0;
  for (size_t i = 0; i < digits; i++) {
    uint32_t value = values[(unsigned char)text[i]];
    if (value-- == 0) return false;
    rgba |= digits <= 4 ? value * 0x11 << 8 * i : value << 4 * (i ^ 1);
  }
  *result = (color){rgba, digits};
  return true;
}

// The table of names holds each one's spelling above its 32 bits of colour.
static color unpack_entry(lua_Integer entry) {
  return (color){(uint32_t)entry, entry >> 32};
}

static void add_entry(lua_State *L, color value) {
  color_push(L, value);
  lua_pushinteger(L, (lua_Integer)value.spelling << 32 | value.rgba);
  lua_rawset(L, -3);
}

static _Noreturn void fail_name(lua_State *L, const char *what, const char *word) {
  const char *names[NAMED_COLOR_COUNT * SHADE_COUNT + 2];
  int count = 0;
  registry_push(L, REGISTRY_COLORS);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) names[count++] = lua_tostring(L, -2);
  names[count] = NULL;
  fail_unknown(L, lua_pushfstring(L, "%s: no color is named", what), word, names);
}

color color_check(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) != LUA_TSTRING) {
    fail_type(L, index, what, "a color, such as \"red\", \"#ff8000\" or rgb(1, 0.5, 0)");
  }
  size_t length;
  const char *text = lua_tolstring(L, index, &length);
  if (text[0] == '#') {
    color parsed;
    if (parse_hex(text + 1, length - 1, &parsed)) return parsed;
    fail_type(L, index, what, "a color with 3, 4, 6 or 8 hex digits after its #");
  }
  registry_push(L, REGISTRY_COLORS);
  lua_pushvalue(L, index < 0 && index > LUA_REGISTRYINDEX ? index - 1 : index);
  if (lua_rawget(L, -2) == LUA_TNIL) fail_name(L, what, text);
  color found = unpack_entry(lua_tointeger(L, -1));
  lua_pop(L, 2);
  return found;
}

// Three parts and an optional alpha. The upvalue is what an error calls them.
static void check_parts(lua_State *L, double parts[4]) {
  parts[3] = 1;
  for (int i = 0; i < (lua_isnoneornil(L, 4) ? 3 : 4); i++) {
    parts[i] = lua_type(L, i + 1) == LUA_TNUMBER ? lua_tonumber(L, i + 1) : NAN;
    // A part that was computed may miss its range by a rounding error.
    if (parts[i] > -1e-9 && parts[i] < 1 + 1e-9) continue;
    fail_type(L, i + 1, lua_tostring(L, lua_upvalueindex(1)), "a number from 0 to 1");
  }
}

static int from_rgb(lua_State *L) {
  double parts[4];
  check_parts(L, parts);
  color_push(L, (color){pack(parts), 0});
  return 1;
}

static int from_hsl(lua_State *L) {
  double parts[4];
  check_parts(L, parts);
  double hue = parts[0], lightness = parts[2];
  double reach = parts[1] * fmin(lightness, 1 - lightness);
  for (int i = 0; i < 3; i++) {
    // A primary is full within a sixth of a turn of its own hue, and absent beyond a third.
    double turns = fabs(hue - i / 3.0);
    double strength = 3 - 12 * fmin(turns, 1 - turns);
    parts[i] = lightness + reach * fmin(fmax(strength, -1), 1);
  }
  color_push(L, (color){pack(parts), 0});
  return 1;
}

// Each colour counts by its opacity too, so a blend with "transparent" only fades.
static int blend(lua_State *L) {
  uint32_t from = color_check(L, 1, "blend's first color").rgba;
  uint32_t to = color_check(L, 2, "blend's second color").rgba;
  double fraction = fmin(fmax(finite_check(L, 3, "blend's fraction"), 0), 1);
  double first = (from >> 24) * (1 - fraction), second = (to >> 24) * fraction;
  double share = first + second > 0 ? second / (first + second) : fraction;
  double parts[4] = {[3] = (first + second) / 255};
  for (int i = 0; i < 3; i++) {
    parts[i] = ((from >> 8 * i & 255) * (1 - share) + (to >> 8 * i & 255) * share) / 255;
  }
  color_push(L, (color){pack(parts), 0});
  return 1;
}

void color_open(lua_State *L) {
  lua_createtable(L, 0, NAMED_COLOR_COUNT * SHADE_COUNT + 1);
  registry_store(L, REGISTRY_COLORS);
  add_entry(L, (color){0, TRANSPARENT});
  for (int name = 0; name < NAMED_COLOR_COUNT * SHADE_COUNT; name++) {
    uint32_t rgba = shade_of(named_colors[name / SHADE_COUNT].rgb, name % SHADE_COUNT);
    add_entry(L, (color){rgba, FIRST_NAME + name});
  }
  lua_pop(L, 1);
  lua_pushliteral(L, "each part of rgb(r, g, b [, a])");
  lua_pushcclosure(L, from_rgb, 1);
  lua_setglobal(L, "rgb");
  lua_pushliteral(L, "each part of hsl(h, s, l [, a])");
  lua_pushcclosure(L, from_hsl, 1);
  lua_setglobal(L, "hsl");
  lua_pushnil(L); // an upvalue makes it an object, the same in every run
  lua_pushcclosure(L, blend, 1);
  lua_setglobal(L, "blend");
}

uint32_t color_ink_on(uint32_t background) {
  unsigned red = background & 255, green = background >> 8 & 255, blue = background >> 16 & 255;
  return 2 * red + 7 * green + blue > 1400 ? 0xff281e1a : 0xfff0e9e6;
}
