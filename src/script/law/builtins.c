// The functions written in C that a law may call. They are known by identity and not by name, so
// one that the scene has replaced is compiled as what it now is.
#include "parts.h"

#include "registry.h"
#include "runtime.h"

#include <string.h>

const char new_param[] = "a param is read for the first time";

// The distance between two constants, unlike their addresses, is the same in every run.
static lua_Integer number_of(const builtin *self) {
  return (intptr_t)self - (intptr_t)new_param;
}

void push_builtin(const builtin *self) {
  lua_rawgeti(compiling.L, compiling.builtins, number_of(self));
}

void refuse_arguments(const builtin *self) {
  give_up("'%s' cannot be compiled with these arguments", self->name);
}

value number_argument_of(const builtin *self, const values *arguments, int index) {
  value number = argument_of(arguments, index);
  if (!is_number(number)) refuse_arguments(self);
  return number;
}

void call_pushed(int count, const char *name, values *results) {
  lua_State *L = compiling.L;
  int base = lua_gettop(L) - count - 1;
  bool failed = lua_pcall(L, count, LUA_MULTRET, 0) != LUA_OK;
  int last = lua_gettop(L);
  if (failed || last - base > MOST_VALUES || !lua_checkstack(L, 2 * MOST_VALUES)) {
    lua_settop(L, base);
    give_up("'%s' raises an error, or gives too many values", name);
  }
  bool must_stay = false;
  results->count = 0;
  for (int i = base + 1; i <= last; i++) {
    lua_pushvalue(L, i);
    append_value(results, pop_value());
    must_stay |= results->items[results->count - 1].kind == OBJECT;
  }
  if (!must_stay) lua_settop(L, base);
}

static void call_as_it_is(const builtin *self, const values *arguments, values *results) {
  push_builtin(self);
  for (int i = 0; i < arguments->count; i++) push_constant(arguments->items[i]);
  call_pushed(arguments->count, self->name, results);
}

// A table could bring a metamethod into play.
static bool are_plain(const values *arguments) {
  for (int i = 0; i < arguments->count; i++) {
    value item = arguments->items[i];
    if (!is_constant(item) || (item.kind == OBJECT && !text_of(item))) return false;
  }
  return true;
}

void call_builtin(const builtin *self, const values *arguments, values *results) {
  if (arguments->ragged) give_up(RAGGED, NULL);
  results->count = 1;
  results->ragged = false;
  for (int i = 0; i < arguments->count; i++) {
    if (arguments->items[i].kind == CHOICE) refuse_arguments(self);
  }
  if (!self->is_impure && are_plain(arguments)) {
    call_as_it_is(self, arguments, results);
    return;
  }
  if (!self->compile) refuse_arguments(self);
  self->compile(self, arguments, results);
}

// ---- Lua's own

static void type(const builtin *self, const values *arguments, values *results) {
  (void)self;
  lua_pushstring(compiling.L, type_name(arguments->items[0]));
  results->items[0] = keep_value();
}

static void assertion(const builtin *self, const values *arguments, values *results) {
  (void)self;
  give_up_if(emit_not(truth_of(arguments->items[0])), "an assertion fails", NULL);
  *results = *arguments;
}

static void error(const builtin *self, const values *arguments, values *results) {
  (void)self, (void)arguments, (void)results;
  give_up("it raises an error", NULL);
}

static void pick(const builtin *self, const values *arguments, values *results) {
  value index = arguments->items[0];
  if (text_of(index) && *text_of(index) == '#') {
    results->items[0] = integer_value(arguments->count - 1);
    return;
  }
  if (index.kind != INTEGER || index.x || index.integer < 1) refuse_arguments(self);
  results->count = 0;
  for (lua_Integer i = index.integer; i < arguments->count; i++) {
    append_value(results, arguments->items[i]);
  }
}

static value table_argument(const builtin *self, const values *arguments, int count) {
  if (arguments->count != count || !is_table(arguments->items[0])) refuse_arguments(self);
  return arguments->items[0];
}

static void raw_get(const builtin *self, const values *arguments, values *results) {
  results->items[0] = raw_field(table_argument(self, arguments, 2), arguments->items[1]);
}

static void set_metatable(const builtin *self, const values *arguments, values *results) {
  value made = table_argument(self, arguments, 2), metatable = arguments->items[1];
  if (made.kind != TABLE || made.table->mask != present_mask() ||
      made.table->metatable.kind != NIL || metatable.kind != OBJECT || !is_table(metatable)) {
    refuse_arguments(self);
  }
  made.table->metatable = metatable;
  if (metafield_of(made, "__gc").kind != NIL) refuse_arguments(self);
  results->items[0] = made;
}

static void next_in_list(const builtin *self, const values *arguments, values *results) {
  value list = table_argument(self, arguments, 2);
  if (arguments->items[1].kind != INTEGER) refuse_arguments(self);
  value index = operate(LUA_OPADD, arguments->items[1], integer_value(1));
  value item = settle(read_index(list, index));
  if (item.kind == CHOICE) {
    give_up_if(emit_not(truth_of(item)), "the length of a list depends on the body", NULL);
  }
  *results = item.kind == NIL ? (values){1} : (values){2, .items = {index, item}};
}

static void ipairs(const builtin *self, const values *arguments, values *results) {
  static const builtin step = {NULL, "ipairs", next_in_list, .is_impure = true};
  value list = table_argument(self, arguments, 1);
  *results = (values){3, .items = {{BUILTIN, .builtin = &step}, list, integer_value(0)}};
}

// pairs and next, on a table that the scene has.
static void traverse(const builtin *self, const values *arguments, values *results) {
  value table = arguments->items[0], key = argument_of(arguments, 1);
  if (table.kind != OBJECT || arguments->count > 2 || key.kind == VECTOR || !is_constant(key) ||
      metafield_of(table, "__pairs").kind != NIL) {
    refuse_arguments(self);
  }
  call_as_it_is(self, arguments, results);
}

static void unpack_list(const builtin *self, const values *arguments, values *results) {
  value list = table_argument(self, arguments, 1), length = length_of(list);
  if (length.kind != INTEGER || length.x) refuse_arguments(self);
  results->count = 0;
  for (lua_Integer i = 1; i <= length.integer; i++) {
    append_value(results, read_index(list, integer_value(i)));
  }
}

// ---- param

static void push_options(const builtin *self, value options) {
  lua_State *L = compiling.L;
  if (options.kind != TABLE) {
    if (!is_constant(options)) refuse_arguments(self);
    push_constant(options);
    return;
  }
  lua_newtable(L);
  for (int i = 0; i < options.table->count; i++) {
    if (!is_constant(options.table->items[i])) refuse_arguments(self);
    push_constant(options.table->keys[i]);
    push_constant(options.table->items[i]);
    lua_rawset(L, -3);
  }
}

// The first reading makes a slider, so it must wait until a body is known to come this way.
static void read_param(const builtin *self, const values *arguments, values *results) {
  lua_State *L = compiling.L;
  value name = argument_of(arguments, 0), initial = argument_of(arguments, 1);
  value options = argument_of(arguments, 2);
  if (!text_of(name) || !is_constant(initial)) refuse_arguments(self);
  bool is_new = params_would_declare(&runtime_of(L)->params, text_of(name), options.kind != NIL);
  if (is_new && compiling.declares != compiling.doubt_count) give_up(new_param, NULL);
  push_builtin(self);
  push_constant(name);
  push_constant(initial);
  if (is_new) {
    compiling.declares = -1;
    push_options(self, options);
  }
  call_pushed(2 + is_new, self->name, results);
}

// ---- Knowing them

static const builtin base_builtins[] = {
    {"_G", "type", type},
    {"_G", "assert", assertion},
    {"_G", "error", error, .is_impure = true},
    {"_G", "select", pick},
    {"_G", "rawget", raw_get},
    {"_G", "setmetatable", set_metatable, .is_impure = true},
    {"_G", "ipairs", ipairs, .is_impure = true},
    {"_G", "pairs", traverse},
    {"_G", "next", traverse},
    {"_G", "tonumber"},
    {"_G", "param", read_param, .is_impure = true},
    {"table", "unpack", unpack_list},
    {"string", "len"},
    {"string", "sub"},
    {"string", "byte"},
    {"string", "find"},
    {"utf8", "len"},
    {0},
};

static const builtin *const lists[] = {base_builtins, math_builtins, vector_builtins, NULL};

static void push_original(lua_State *L, const builtin *self) {
  self->library ? (void)lua_getglobal(L, self->library) : vector_push(L, (mp_vector){0});
  if (strcmp(self->name, "V") == 0) {
    luaL_getmetafield(L, -1, "__call");
  } else {
    lua_getfield(L, -1, self->name);
  }
  lua_remove(L, -2);
}

// The table leads from a function to its description, and from a number for that back again.
void builtins_open(lua_State *L) {
  lua_newtable(L);
  for (size_t i = 0; lists[i]; i++) {
    for (const builtin *one = lists[i]; one->name; one++) {
      push_original(L, one);
      lua_pushvalue(L, -1);
      lua_rawseti(L, -3, number_of(one));
      if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        continue;
      }
      lua_pushlightuserdata(L, (void *)one);
      lua_rawset(L, -3);
    }
  }
  registry_store(L, REGISTRY_BUILTINS);
  lua_pop(L, 1);
}
