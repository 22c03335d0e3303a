// A member's fields as text. Tables are only walked: looking a name up would make a Lua string.
#include "parts.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OWN_FIELDS = 16, MOST_KEYS = 4096, LONGEST_TEXT = 40 };

typedef struct shown_field {
  char name[LONGEST_TEXT + 4], value[2 * LONGEST_TEXT];
} shown_field;

// The author's fields whose names sort first.
typedef struct own_fields {
  shown_field items[MOST_OWN_FIELDS + 1];
  size_t count;
} own_fields;

// Cuts between characters, and keeps to one line.
static void copy_text(char *into, const char *text) {
  size_t length = strnlen(text, LONGEST_TEXT);
  while (length && (text[length] & 0xc0) == 0x80) length--;
  for (size_t i = 0; i < length; i++)
    into[i] = (char)((unsigned char)text[i] < ' ' ? ' ' : text[i]);
  snprintf(into + length, 4, "%s", text[length] ? "…" : "");
}

static void show_value(shown_field *field, mp_type type, mp_value value) {
  if (type == MP_BOOLEAN) {
    snprintf(field->value, sizeof field->value, "%s", value.boolean ? "true" : "false");
  } else if (type == MP_END && value.end.body) {
    snprintf(field->value, sizeof field->value, "a body");
  } else if (type == MP_END) {
    show_value(field, MP_VECTOR, (mp_value){.vector = value.end.pivot});
  } else if (type == MP_VECTOR) {
    snprintf(field->value, sizeof field->value, "V(%.5g, %.5g)", value.vector.x + 0.0,
             value.vector.y + 0.0);
  } else {
    snprintf(field->value, sizeof field->value, "%.5g", value.number + 0.0);
  }
}

// Of the value on top of the stack; false unless it is a simple one.
static bool show_own_value(lua_State *L, shown_field *field) {
  const mp_vector *vector = vector_test(L, -1);
  if (vector) {
    show_value(field, MP_VECTOR, (mp_value){.vector = *vector});
  } else if (lua_isboolean(L, -1)) {
    show_value(field, MP_BOOLEAN, (mp_value){.boolean = lua_toboolean(L, -1)});
  } else if (lua_isinteger(L, -1)) {
    snprintf(field->value, sizeof field->value, "%lld", lua_tointeger(L, -1));
  } else if (lua_type(L, -1) == LUA_TNUMBER) {
    show_value(field, MP_NUMBER, (mp_value){.number = lua_tonumber(L, -1)});
  } else if (lua_type(L, -1) == LUA_TSTRING) {
    char text[LONGEST_TEXT + 4];
    copy_text(text, lua_tostring(L, -1));
    snprintf(field->value, sizeof field->value, "\"%s\"", text);
  } else {
    return false;
  }
  return true;
}

static void insert(own_fields *self, const shown_field *field) {
  size_t at = self->count;
  for (; at && strcmp(self->items[at - 1].name, field->name) > 0; at--) {
    self->items[at] = self->items[at - 1];
  }
  self->items[at] = *field;
  self->count += self->count < MOST_OWN_FIELDS;
}

// The object is on top of the stack, here and below.
static void read_own_fields(lua_State *L, own_fields *into) {
  int object = lua_gettop(L);
  lua_pushnil(L);
  for (int keys = 0; keys < MOST_KEYS && lua_next(L, object); keys++, lua_pop(L, 1)) {
    shown_field field;
    if (lua_type(L, -2) != LUA_TSTRING || !show_own_value(L, &field)) continue;
    copy_text(field.name, lua_tostring(L, -2));
    insert(into, &field);
  }
  lua_settop(L, object);
}

static void read_class_name(lua_State *L, char *into) {
  int object = lua_gettop(L);
  if (!lua_getmetatable(L, object)) return;
  for (lua_pushnil(L); lua_next(L, object + 1); lua_pop(L, 1)) {
    bool is_text = lua_type(L, -2) == LUA_TSTRING && lua_type(L, -1) == LUA_TSTRING;
    if (is_text && strcmp(lua_tostring(L, -2), "__name") == 0) copy_text(into, lua_tostring(L, -1));
  }
  lua_settop(L, object);
}

static void append(char *text, size_t size, const shown_field *field) {
  size_t length = strlen(text);
  snprintf(text + length, size - length, "\n%s\t%s", field->name, field->value);
}

static void append_distance(member link, char *text, size_t size) {
  mp_vector ends[2];
  mp_link_ends(link.box->engine, link.id, ends);
  shown_field shown = {"distance"};
  show_value(&shown, MP_NUMBER, (mp_value){.number = mp_length(mp_minus(ends[1], ends[0]))});
  append(text, size, &shown);
}

void describe_member(lua_State *L, member self, const mp_vector *force, char *text, size_t size) {
  mp_kind kind = mp_kind_of(self.id);
  char class_name[LONGEST_TEXT + 4];
  copy_text(class_name, binding_of(kind)->class_name);
  own_fields own = {.count = 0};
  if (member_push_existing(L, lua_gettop(L), self.id)) {
    read_class_name(L, class_name);
    read_own_fields(L, &own);
  }
  snprintf(text, size, "%s", class_name);
  for (const mp_field *field = mp_fields(kind); field->name; field++) {
    shown_field shown;
    mp_value value;
    mp_get(self.box->engine, self.id, field, &value);
    copy_text(shown.name, field->name);
    show_value(&shown, field->type, value);
    append(text, size, &shown);
  }
  if (kind != MP_BODY) append_distance(self, text, size);
  if (force) {
    shown_field shown = {"total force"};
    show_value(&shown, MP_VECTOR, (mp_value){.vector = *force});
    append(text, size, &shown);
  }
  for (size_t i = 0; i < own.count; i++) append(text, size, &own.items[i]);
}
