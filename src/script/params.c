#include "params.h"

#include "runtime.h"
#include "scramble.h"

#include <float.h>
#include <lauxlib.h>
#include <string.h>

enum { NAME = 1, DEFAULT, OPTIONS };

static input_event *find_setting(const params *self, const char *name) {
  for (size_t i = 0; i < self->setting_count; i++) {
    if (strcmp(self->settings[i].name, name) == 0) return &self->settings[i];
  }
  return NULL;
}

void params_set(lua_State *L, const input_event *event) {
  params *self = &runtime_of(L)->params;
  input_event *setting = find_setting(self, event->name);
  if (!setting) {
    input_event *grown = arena_reallocate(runtime_of(L)->memory, self->settings,
                                          (self->setting_count + 1) * sizeof *grown);
    if (!grown) fail(L, "the scene has used all its memory; --memory raises the limit");
    self->settings = grown;
    setting = &grown[self->setting_count++];
  }
  *setting = *event;
  int index = param_list_find(&self->asked, event->name);
  if (index >= 0) param_apply(&self->asked.items[index], event->setting);
}

// An init does not run again, so what the set-up read has to stay.
void params_expire(params *self) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < self->asked.count; i++) {
    if (!self->asked.items[i].read_by_setup) continue;
    self->notes[kept].is_stale = true;
    self->asked.items[kept++] = self->asked.items[i];
  }
  self->asked.count = kept;
  self->swapped = true;
}

// ---- Declaring

// NaN stands for an option that was left out.
static void read_options(lua_State *L, param *self) {
  static const char *const names[] = {"min", "max", "step", NULL};
  double *const numbers[] = {&self->min, &self->max, &self->step};
  self->min = self->max = self->step = NAN;
  if (lua_isnoneornil(L, OPTIONS)) return;
  if (!lua_istable(L, OPTIONS)) fail_type(L, OPTIONS, "param's options", "a table");
  for (lua_pushnil(L); lua_next(L, OPTIONS); lua_pop(L, 2)) {
    if (lua_type(L, -2) != LUA_TSTRING) {
      fail(L, "param's options need their names, as in { min = 0, max = 10 }");
    }
    const char *key = lua_tostring(L, -2);
    size_t i = 0;
    while (names[i] && strcmp(names[i], key) != 0) i++;
    if (!names[i]) fail_unknown(L, "param has no option", key, names);
    if (self->kind == PARAM_BOOLEAN)
      fail(L, "param '%s' is a switch, so it has no %s", self->name, key);
    const char *what = lua_pushfstring(L, "the %s of param '%s'", key, self->name);
    *numbers[i] = finite_check(L, -2, what);
  }
}

static void check_range(lua_State *L, const param *self) {
  if (self->step <= 0) {
    fail(L, "the step of param '%s' must be positive, not %g", self->name, self->step);
  }
  if (self->min >= self->max) {
    fail(L, "the min of param '%s', %g, must be below its max, %g", self->name, self->min,
         self->max);
  }
  bool is_low = self->default_value < self->min;
  if (is_low || self->default_value > self->max) {
    fail(L, "the default of param '%s', %.14g, is %s, %.14g", self->name, self->default_value,
         is_low ? "below its min" : "above its max", is_low ? self->min : self->max);
  }
}

static bool has_fraction(double option) {
  return option > floor(option);
}

// Nobody wants a slider with just two stops, as from 0 to 1.
static bool moves_in_whole_steps(const param *self) {
  if (has_fraction(self->min) || has_fraction(self->step)) return false;
  return !isnan(self->step) || !(has_fraction(self->max) || self->max - self->min <= 1);
}

// From 0 to twice the default, so that a slider keeps its sign; around 0 if it has none.
static void complete_range(param *self) {
  double middle = self->default_value;
  if (isnan(self->step)) self->step = 0;
  double least = 10 * (self->step ? self->step : self->kind == PARAM_INTEGER);
  double reach = fmin(fmax(2 * fabs(middle), least), DBL_MAX);
  if (reach == 0) reach = 1;
  if (isnan(self->min)) self->min = middle > 0 ? 0 : -reach;
  if (isnan(self->max)) self->max = middle < 0 ? 0 : reach;
}

static void read_default(lua_State *L, param *self) {
  if (lua_isboolean(L, DEFAULT)) {
    self->kind = PARAM_BOOLEAN;
    self->default_value = lua_toboolean(L, DEFAULT);
    return;
  }
  const char *what = lua_pushfstring(L, "the default of param '%s'", self->name);
  if (lua_type(L, DEFAULT) != LUA_TNUMBER) fail_type(L, DEFAULT, what, "a number or a boolean");
  self->default_value = finite_check(L, DEFAULT, what);
  bool is_integer = lua_isinteger(L, DEFAULT) && fabs(self->default_value) <= LARGEST_WHOLE_PARAM;
  self->kind = is_integer ? PARAM_INTEGER : PARAM_NUMBER;
}

static void read_name(lua_State *L, param *self) {
  size_t length = 0;
  const char *name = lua_type(L, NAME) == LUA_TSTRING ? lua_tolstring(L, NAME, &length) : "";
  bool fits = length > 0 && length <= LONGEST_PARAM_NAME;
  for (size_t i = 0; fits && i < length; i++) fits = (unsigned char)name[i] >= ' ';
  if (!fits) {
    fail_type(L, NAME, "param's name",
              lua_pushfstring(L, "one line of 1 to %d bytes", LONGEST_PARAM_NAME));
  }
  memcpy(self->name, name, length);
}

static param read_declaration(lua_State *L) {
  param self = {0};
  read_name(L, &self);
  read_default(L, &self);
  read_options(L, &self);
  check_range(L, &self);
  if (self.kind == PARAM_INTEGER && !moves_in_whole_steps(&self)) self.kind = PARAM_NUMBER;
  if (self.kind == PARAM_BOOLEAN) self.min = 0, self.max = 1;
  complete_range(&self);
  return self;
}

// The param is listed first, so that the host can tell that its command line is to blame.
static void take_setting(lua_State *L, const params *self, param *item) {
  const input_event *event = find_setting(self, item->name);
  param_apply(item, event ? event->setting : (param_setting){.kind = PARAM_UNSET});
  if (!event || item->is_set || !event->setting.of_command_line) return;
  fail(L, "param '%s' is %s, which --set did not give it", item->name, param_expects(item));
}

static void note_if_in_init(lua_State *L, params *self, const param *declared) {
  lua_pushglobaltable(L);
  lua_pushliteral(L, "scene");
  if (!self->in_setup || lua_rawget(L, -2) == LUA_TNIL) return;
  double numbers[] = {declared->kind, declared->default_value, declared->min, declared->max,
                      declared->step};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    uint64_t bits;
    memcpy(&bits, &numbers[i], sizeof bits);
    self->init_hash = scramble(self->init_hash + bits);
  }
  for (const char *at = declared->name; *at; at++)
    self->init_hash = scramble(self->init_hash + *at);
}

static int declare(lua_State *L, params *self, int index) {
  lua_settop(L, OPTIONS);
  param declared = read_declaration(L);
  if (index < 0 && self->asked.count == MOST_PARAMS) {
    fail(L,
         "param '%s' is one more than the limit of %d; a name should not change from tick to tick",
         declared.name, MOST_PARAMS);
  }
  declared.read_by_setup = index < 0 ? self->in_setup : self->asked.items[index].read_by_setup;
  note_if_in_init(L, self, &declared);
  if (index < 0) index = (int)self->asked.count++;
  self->asked.items[index] = declared;
  self->notes[index].has_options = !lua_isnil(L, OPTIONS);
  self->notes[index].is_stale = true; // so that a setting that is refused is refused again
  take_setting(L, self, &self->asked.items[index]);
  self->notes[index].is_stale = false;
  return index;
}

// ---- Reading

static bool has_same_default(lua_State *L, const param *item) {
  int type = lua_type(L, DEFAULT);
  if (item->kind == PARAM_BOOLEAN) {
    return type == LUA_TBOOLEAN && lua_toboolean(L, DEFAULT) == item->default_value;
  }
  return type == LUA_TNUMBER && lua_tonumber(L, DEFAULT) == item->default_value;
}

static void push_value(lua_State *L, const param *item, double value) {
  if (item->kind == PARAM_BOOLEAN) {
    lua_pushboolean(L, value != 0);
  } else if (item->kind == PARAM_INTEGER && !has_fraction(value) &&
             fabs(value) <= LARGEST_WHOLE_PARAM) {
    lua_pushinteger(L, (lua_Integer)value);
  } else {
    lua_pushnumber(L, value);
  }
}

// After a swap, a function that the old code made may still be about, with the old default.
static void check_other_default(lua_State *L, const params *self, const param *item) {
  lua_settop(L, OPTIONS);
  read_declaration(L);
  if (self->swapped) return;
  push_value(L, item, item->default_value);
  const char *before = luaL_tolstring(L, -1, NULL);
  fail(L, "param '%s' has the default %s here, but had %s before; one name has one default",
       item->name, luaL_tolstring(L, DEFAULT, NULL), before);
}

static int find(lua_State *L, const params *self) {
  if (lua_type(L, NAME) != LUA_TSTRING) return -1;
  size_t length;
  const char *name = lua_tolstring(L, NAME, &length);
  return strlen(name) == length ? param_list_find(&self->asked, name) : -1;
}

bool params_would_declare(const params *self, const char *name, bool has_options) {
  int index = param_list_find(&self->asked, name);
  if (index < 0 || self->notes[index].is_stale) return true;
  return has_options && !self->notes[index].has_options;
}

static int param_value(lua_State *L) {
  params *self = &runtime_of(L)->params;
  int index = find(L, self);
  if (index < 0 || self->notes[index].is_stale) index = declare(L, self, index);
  const param *item = &self->asked.items[index];
  if (!has_same_default(L, item)) {
    check_other_default(L, self, item);
  } else {
    if (!self->notes[index].has_options && !lua_isnoneornil(L, OPTIONS)) declare(L, self, index);
    if (!item->is_set) return lua_pushvalue(L, DEFAULT), 1;
  }
  push_value(L, item, item->value);
  return 1;
}

void params_open(lua_State *L) {
  // The upvalue makes it an object: a plain C function's address would differ from run to run.
  lua_pushnil(L);
  lua_pushcclosure(L, param_value, 1);
  lua_setglobal(L, "param");
}
