// Reading fields: of the body, of the scene's objects, and of tables that the law makes.
#include "parts.h"

#include <string.h>

enum { LONGEST_CHAIN = 32 }; // of __index tables

value metafield_of(value item, const char *name) {
  lua_State *L = compiling.L;
  if (item.kind == TABLE && item.table->metatable.kind != NIL) {
    push_constant(item.table->metatable);
    lua_pushstring(L, name);
    lua_rawget(L, -2);
  } else if (item.kind == OBJECT) {
    push_constant(item);
    if (luaL_getmetafield(L, -1, name) == LUA_TNIL) lua_pushnil(L);
  } else {
    if (item.kind == BODY) give_up("it needs the body's %s", name);
    return (value){NIL};
  }
  value found = pop_value();
  lua_pop(L, 1);
  return found;
}

// A V that is a key is found by its identity, which the compiler does not keep.
static value checked_key(value key) {
  if (key.kind == BODY) give_up("it uses the body as a key", NULL);
  if (key.kind == VECTOR || !is_constant(key))
    give_up("a key depends on the body, or is a V", NULL);
  return key;
}

static int find_entry(const local_table *table, value key) {
  if (key.kind == FLOAT || key.tag == LONG_STRING_TAG)
    give_up("a new table has an unusual key", NULL);
  int index = 0;
  while (index < table->count && !are_same(table->keys[index], key)) index++;
  return index;
}

value raw_field(value table, value key) {
  key = checked_key(key);
  if (table.kind == TABLE) {
    int index = find_entry(table.table, key);
    return index < table.table->count ? table.table->items[index] : (value){NIL};
  }
  push_constant(table);
  push_constant(key);
  lua_rawget(compiling.L, -2);
  value found = pop_value();
  lua_pop(compiling.L, 1);
  return found;
}

// ---- Members

static const char *name_of(value key) {
  const char *name = key.tag == SHORT_STRING_TAG ? text_of(key) : NULL;
  return name && strlen(name) == ((const string_object *)key.object)->short_length ? name : "?";
}

static value body_field(value key) {
  const char *name = name_of(key);
  const mp_field *field = mp_find_field(MP_BODY, name);
  if (field && field->offset <= offsetof(mp_body, friction)) {
    mp_law_code first = (mp_law_code)(MP_LAW_X + field->offset / sizeof(double));
    column x = emit(first, 0, 0);
    return field->type == MP_VECTOR ? vector_columns(x, emit(first + 1, 0, 0)) : float_column(x);
  }
  if (strcmp(name, "solid") == 0) return boolean_value(emit(MP_LAW_SOLID, 0, 0));
  if (strcmp(name, "fixed") == 0) return boolean_value(emit(MP_LAW_FIXED, 0, 0));
  if (strcmp(name, "removed") == 0) return boolean_value(NONE);
  if (strcmp(name, "world") != 0)
    give_up("the body's '%s' is not one of the engine's numbers", name);
  member_push(compiling.L, compiling.box, MP_SETTINGS);
  return pop_value();
}

static int get_property(lua_State *L) {
  lua_gettable(L, 1);
  return 1;
}

bool is_property(mp_kind kind, const char *name) {
  for (const property *one = properties_of(kind); one->name; one++) {
    if (*one->name == *name && strcmp(one->name, name) == 0) return true;
  }
  return false;
}

// Does what a member's __index does. If the class lacks the name, *next is its author's __index.
static value member_index(value object, value key, value *next) {
  lua_State *L = compiling.L;
  value kind = metafield_of(object, "kind"), methods = metafield_of(object, "methods");
  if (kind.kind != INTEGER || (lua_Unsigned)kind.integer > MP_WORLD || !is_table(methods)) {
    give_up("an __index is written in C", NULL);
  }
  *next = (value){NIL};
  if (is_property((mp_kind)kind.integer, name_of(key))) {
    values results;
    lua_pushcfunction(L, get_property);
    push_constant(object);
    push_constant(key);
    call_pushed(2, name_of(key), &results);
    return results.items[0];
  }
  value found = raw_field(methods, key);
  if (found.kind != NIL) return found;
  push_constant(methods);
  lua_pushliteral(L, "__index");
  lua_rawget(L, -2);
  *next = pop_value();
  lua_pop(L, 1);
  return found;
}

// ---- Any value

value read_index(value container, value key) {
  for (int i = 0; i < LONGEST_CHAIN; i++) {
    if (container.kind == BODY) return body_field(checked_key(key));
    if (container.kind == VECTOR) return vector_field(container, name_of(checked_key(key)));
    value found = is_table(container) ? settle(raw_field(container, key)) : (value){NIL};
    if (found.kind != NIL && found.kind != CHOICE) return found;
    value next = metafield_of(container, "__index");
    if (next.kind == NIL) {
      if (!is_table(container)) give_up("it indexes a %s", type_name(container));
      return found;
    }
    if (found.kind == CHOICE) {
      give_up_if(emit_not(truth_of(found)), "whether a field is there depends on the body", NULL);
      return found;
    }
    if (is_in_c(next) && container.kind == OBJECT) found = member_index(container, key, &next);
    if (next.kind == NIL) return found;
    if (is_function(next)) return call_with_two(next, container, key);
    container = next;
  }
  give_up("a chain of __index is too long", NULL);
}

value new_table(void) {
  local_table *made = &compiling.tables[take_from_pool(&compiling.table_count, MOST_TABLES)];
  made->mask = present_mask();
  made->metatable = (value){NIL};
  made->count = 0;
  return (value){TABLE, .table = made};
}

// All paths share the table, so those that are not here keep the old value.
void write_index(value container, value key, value item) {
  if (container.kind != TABLE) give_up("it assigns to '%s'", name_of(key));
  if (checked_key(key).kind == NIL) give_up("a key is nil", NULL);
  if (metafield_of(container, "__newindex").kind != NIL) give_up("it uses __newindex", NULL);
  local_table *table = container.table;
  int index = find_entry(table, key);
  if (index == table->count) {
    take_from_pool(&table->count, MOST_ENTRIES);
    table->keys[index] = key;
    table->items[index] = (value){NIL};
  }
  column mask = present_mask() == table->mask ? ALL : present_mask();
  table->items[index] = choose(mask, item, table->items[index]);
}
