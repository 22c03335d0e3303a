// Values: taking them from Lua and back, as columns, and where paths have merged. Every object
// that the compiler holds is reachable from the method, or is kept on the stack.
#include "parts.h"

enum { FALSE_TAG = 1, TRUE_TAG = 17 };

value constant_value(const lua_slot *item) {
  if ((item->tag & 15) == LUA_TNIL) return (value){NIL};
  switch (item->tag) {
  case FALSE_TAG: return boolean_value(NONE);
  case TRUE_TAG: return boolean_value(ALL);
  case INTEGER_TAG: return (value){INTEGER, .words = {(uint64_t)item->integer}};
  case FLOAT_TAG: return (value){FLOAT, .words = {(uint64_t)item->integer}};
  default: return (value){OBJECT, item->tag, .words = {(uint64_t)item->integer}};
  }
}

static value top_value(void) {
  lua_State *L = compiling.L;
  value item = constant_value(slot_at(L, -1));
  if (item.kind != OBJECT) return item;
  const mp_vector *vector = (item.tag & 15) == LUA_TUSERDATA ? vector_test(L, -1) : NULL;
  if (vector) return (value){VECTOR, .vector = *vector};
  if (!is_function(item) || !lua_iscfunction(L, -1)) return item;
  lua_pushvalue(L, -1);
  lua_rawget(L, compiling.builtins);
  item.builtin = lua_touserdata(L, -1);
  lua_pop(L, 1);
  if (item.builtin) item.kind = BUILTIN;
  return item;
}

value pop_value(void) {
  value item = top_value();
  lua_pop(compiling.L, 1);
  return item;
}

value keep_value(void) {
  if (!lua_checkstack(compiling.L, 2 * MOST_VALUES)) abandon("it is too large");
  value item = top_value();
  if (item.kind != OBJECT) lua_pop(compiling.L, 1);
  return item;
}

bool is_constant(value item) {
  if (item.kind == BOOLEAN) return item.x <= NONE;
  return item.kind == BUILTIN ? item.tag : item.kind <= OBJECT && !item.x;
}

void push_constant(value item) {
  lua_State *L = compiling.L;
  switch (item.kind) {
  case NIL: lua_pushnil(L); break;
  case BOOLEAN: lua_pushboolean(L, item.x == ALL); break;
  case INTEGER: lua_pushinteger(L, item.integer); break;
  case FLOAT: lua_pushnumber(L, item.number); break;
  case VECTOR: vector_push(L, item.vector); break;
  default: slot_copy(slot_push(L), &(lua_slot){.integer = item.integer, .tag = item.tag});
  }
}

const char *text_of(value item) {
  bool is_string = item.kind == OBJECT && (item.tag & 15) == LUA_TSTRING;
  return is_string ? ((const string_object *)item.object)->text : NULL;
}

const char *type_name(value item) {
  static const int types[] = {
      [NIL] = LUA_TNIL,      [BOOLEAN] = LUA_TBOOLEAN,  [INTEGER] = LUA_TNUMBER,
      [FLOAT] = LUA_TNUMBER, [VECTOR] = LUA_TUSERDATA,  [BUILTIN] = LUA_TFUNCTION,
      [TABLE] = LUA_TTABLE,  [CLOSURE] = LUA_TFUNCTION, [BODY] = LUA_TTABLE,
      [CHOICE] = LUA_TNONE};
  return lua_typename(compiling.L, item.kind == OBJECT ? item.tag & 15 : types[item.kind]);
}

bool are_same(value a, value b) {
  if (a.kind != b.kind || a.x != b.x || a.y != b.y || a.words[0] != b.words[0]) return false;
  return (a.kind != VECTOR && a.kind != BUILTIN) || a.words[1] == b.words[1];
}

void append_value(values *list, value item) {
  if (list->count == MOST_VALUES) give_up("it passes more than 16 values at once", NULL);
  list->items[list->count++] = item;
}

// ---- Columns

column column_of(value number) {
  if (number.x) return number.x;
  return emit_number(number.kind == INTEGER ? (double)number.integer : number.number);
}

bool is_huge(value item) {
  return item.kind == INTEGER && !item.x && fabs((double)item.integer) >= WHOLE_LIMIT;
}

column exact_column_of(value number) {
  if (is_huge(number)) give_up("an integer is beyond 2^53", NULL);
  return column_of(number);
}

value spread(value item) {
  if (item.kind != VECTOR) return vector_columns(column_of(item), column_of(item));
  if (item.x) return item;
  column x = emit_number(item.vector.x);
  return vector_columns(x, emit_number(item.vector.y));
}

// Adding zero turns -0, which no integer is, into 0.
value whole_column(column number) {
  column size = emit(MP_LAW_ABS, number, 0);
  give_up_if(emit_not(emit(MP_LAW_LESS, size, emit_number(WHOLE_LIMIT))),
             "an integer is beyond 2^53", NULL);
  return (value){INTEGER, .x = emit(MP_LAW_ADD, number, ZERO)};
}

// ---- Choices. Most are of registers that are never read again, so they cost nothing until then.

value choose(column mask, value inside, value outside) {
  if (mask == ALL || are_same(inside, outside)) return inside;
  if (mask == NONE) return outside;
  choice *made = &compiling.choices[take_from_pool(&compiling.choice_count, MOST_CHOICES)];
  *made = (choice){mask, inside, outside};
  return (value){CHOICE, .choice = made};
}

static bool can_blend(value a, value b) {
  if (are_same(a, b)) return true;
  return a.kind == b.kind && a.kind <= VECTOR && !is_huge(a) && !is_huge(b);
}

static value blend(column mask, value inside, value outside) {
  if (are_same(inside, outside)) return inside;
  if (inside.kind != VECTOR) {
    column first = column_of(inside);
    return (value){inside.kind, .x = emit_select(mask, first, column_of(outside))};
  }
  inside = spread(inside);
  outside = spread(outside);
  column x = emit_select(mask, inside.x, outside.x);
  return vector_columns(x, emit_select(mask, inside.y, outside.y));
}

static int list_side(const value *side, alternative *only, const alternative **list) {
  if (side->kind == CHOICE) return alternatives_of(side, list);
  *only = (alternative){ALL, *side};
  *list = only;
  return 1;
}

static void add_alternative(choice *self, column inside, column outside, value item) {
  if (self->count++ == MOST_ALTERNATIVES) abandon("too many different objects depend on the body");
  column mask = emit_select(self->mask, inside, outside);
  int index = take_from_pool(&compiling.alternative_count, 2 * MOST_CHOICES);
  compiling.alternatives[index] = (alternative){mask, item};
}

static void find_alternatives(choice *self) {
  alternative only[2];
  const alternative *inside, *outside;
  int inside_count = list_side(&self->inside, &only[0], &inside);
  int outside_count = list_side(&self->outside, &only[1], &outside);
  bool is_taken[MOST_ALTERNATIVES] = {0};
  self->alternatives = &compiling.alternatives[compiling.alternative_count];
  for (int i = 0; i < inside_count; i++) {
    int j = 0;
    while (j < outside_count && !can_blend(inside[i].item, outside[j].item)) j++;
    if (j == outside_count) {
      add_alternative(self, inside[i].mask, NONE, inside[i].item);
      continue;
    }
    is_taken[j] = true;
    add_alternative(self, inside[i].mask, outside[j].mask,
                    blend(self->mask, inside[i].item, outside[j].item));
  }
  for (int j = 0; j < outside_count; j++) {
    if (!is_taken[j]) add_alternative(self, NONE, outside[j].mask, outside[j].item);
  }
}

int alternatives_of(const value *item, const alternative **list) {
  if (!item->choice->alternatives) find_alternatives(item->choice);
  *list = item->choice->alternatives;
  return item->choice->count;
}

value settle(value item) {
  const alternative *list;
  return item.kind == CHOICE && alternatives_of(&item, &list) == 1 ? list->item : item;
}

column truth_of(value item) {
  if (item.kind != CHOICE) return item.kind == BOOLEAN ? item.x : item.kind == NIL ? NONE : ALL;
  const alternative *list;
  column falsehood = NONE;
  for (int i = alternatives_of(&item, &list); i--;) {
    falsehood = emit_or(falsehood, emit_and(list[i].mask, emit_not(truth_of(list[i].item))));
  }
  return emit_not(falsehood);
}
