// All of a scene's random numbers come from one xoshiro256** stream, each function's upvalue.
#include "library.h"
#include "portable_math.h"
#include "registry.h"
#include "scramble.h"

#include <lauxlib.h>
#include <string.h>

static uint64_t rotate_left(uint64_t bits, int count) {
  return bits << count | bits >> (64 - count);
}

static uint64_t next_bits(random_stream *stream) {
  uint64_t *words = stream->words;
  uint64_t result = rotate_left(words[1] * 5, 7) * 9, shifted = words[1] << 17;
  words[2] ^= words[0];
  words[3] ^= words[1];
  words[1] ^= words[2];
  words[0] ^= words[3];
  words[2] ^= shifted;
  words[3] = rotate_left(words[3], 45);
  return result;
}

// In [0, 1).
static double next_fraction(random_stream *stream) {
  return (double)(next_bits(stream) >> 11) * 0x1p-53;
}

// From 0 to `highest`, each as likely as the others.
static uint64_t next_up_to(random_stream *stream, uint64_t highest) {
  if (highest == 0) return 0;
  int spare = __builtin_clzll(highest);
  for (;;) {
    uint64_t drawn = next_bits(stream) >> spare;
    if (drawn <= highest) return drawn;
  }
}

random_stream random_stream_from(int64_t seed) {
  random_stream stream;
  for (uint64_t i = 0; i < 4; i++) {
    stream.words[i] = scramble((uint64_t)seed + (i + 1) * 0x9e3779b97f4a7c15);
  }
  return stream;
}

random_stream *random_stream_of(lua_State *L) {
  return registry_userdata(L, REGISTRY_RANDOM);
}

static random_stream *own_stream(lua_State *L) {
  return lua_touserdata(L, lua_upvalueindex(1));
}

// The first argument is the table random, which was called.
static int between(lua_State *L) {
  int count = lua_gettop(L) - 1;
  if (count > 2) fail(L, "random takes at most two numbers, not %d", count);
  double low = count == 2 ? finite_check(L, 2, "the low end of random") : 0;
  double high = count > 0 ? finite_check(L, count + 1, "the high end of random") : 1;
  double fraction = next_fraction(own_stream(L)), span = high - low;
  double drawn = isfinite(span) ? low + span * fraction : low * (1 - fraction) + high * fraction;
  lua_pushnumber(L, drawn == high ? low : drawn); // rounding can reach the end that is left out
  return 1;
}

// Marsaglia's polar method. Its second number is dropped, so the stream is all the state there is.
static int gaussian(lua_State *L) {
  double mean = lua_isnoneornil(L, 1) ? 0 : finite_check(L, 1, "the mean of random.gaussian");
  const char *what = "the deviation of random.gaussian";
  double deviation = lua_isnoneornil(L, 2) ? 1 : finite_check(L, 2, what);
  if (deviation < 0) fail_type(L, 2, what, "0 or more");
  random_stream *stream = own_stream(L);
  double x, squared;
  do {
    x = 2 * next_fraction(stream) - 1;
    double y = 2 * next_fraction(stream) - 1;
    squared = x * x + y * y;
  } while (squared >= 1 || squared == 0);
  lua_pushnumber(L, mean + deviation * (x * sqrt(-2 * portable_log(squared) / squared)));
  return 1;
}

static int pick(lua_State *L) {
  if (!lua_istable(L, 1)) fail_type(L, 1, "the argument of random.pick", "a list");
  lua_Integer count = luaL_len(L, 1);
  if (count < 1) fail(L, "random.pick cannot pick from an empty list");
  lua_geti(L, 1, 1 + (lua_Integer)next_up_to(own_stream(L), count - 1));
  return 1;
}

static int random_vector(lua_State *L) {
  if (lua_gettop(L) > 0) fail(L, "V.rand takes no arguments; scale it, as in V.rand() * size");
  random_stream *stream = own_stream(L);
  double x = next_fraction(stream), y = next_fraction(stream);
  vector_push(L, (mp_vector){x, y});
  return 1;
}

static int math_random(lua_State *L) {
  int count = lua_gettop(L);
  if (count > 2) fail(L, "wrong number of arguments to math.random: at most two, not %d", count);
  if (count == 0) {
    lua_pushnumber(L, next_fraction(own_stream(L)));
    return 1;
  }
  lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
  if (count == 1 && high == 0) {
    low = LUA_MININTEGER;
    high = LUA_MAXINTEGER;
  }
  luaL_argcheck(L, low <= high, count, "interval is empty");
  lua_pushinteger(L, (lua_Integer)(low + next_up_to(own_stream(L), (uint64_t)high - low)));
  return 1;
}

// A number with a fraction seeds by its bits.
static lua_Integer check_seed(lua_State *L, int index) {
  double number = luaL_checknumber(L, index);
  int whole;
  lua_Integer seed = lua_tointegerx(L, index, &whole);
  if (!whole) memcpy(&seed, &number, sizeof seed);
  return seed;
}

// With no argument the seed comes from the stream, where stock Lua takes it from the clock.
static int math_randomseed(lua_State *L) {
  random_stream *stream = own_stream(L);
  lua_Integer first = lua_isnone(L, 1) ? (lua_Integer)next_bits(stream) : check_seed(L, 1);
  lua_Integer second = luaL_optinteger(L, 2, 0);
  *stream = random_stream_from((int64_t)(first ^ scramble(second)));
  lua_pushinteger(L, first);
  lua_pushinteger(L, second);
  return 2;
}

static void set_function(lua_State *L, const char *name, lua_CFunction function) {
  registry_push(L, REGISTRY_RANDOM);
  lua_pushcclosure(L, function, 1);
  lua_setfield(L, -2, name);
}

void random_open(lua_State *L, int64_t seed) {
  random_stream *stream = lua_newuserdatauv(L, sizeof *stream, 0);
  *stream = random_stream_from(seed);
  registry_store(L, REGISTRY_RANDOM);
  lua_getglobal(L, "math");
  set_function(L, "random", math_random);
  set_function(L, "randomseed", math_randomseed);
  lua_getglobal(L, "V");
  set_function(L, "rand", random_vector);
  lua_pop(L, 3);

  lua_newtable(L);
  set_function(L, "gaussian", gaussian);
  set_function(L, "pick", pick);
  lua_newtable(L);
  set_function(L, "__call", between);
  lua_setmetatable(L, -2);
  lua_setglobal(L, "random");
}
