// The linker sends the interpreter here on its way to a metamethod. The commonest cases of V's and
// the members' are answered without a call. All else, and so every error, goes the usual way.
#include "member.h"
#include "vector_math.h"
#include "vector_object.h"

void __real_luaT_trybinTM(lua_State *L, const lua_slot *left, const lua_slot *right,
                          lua_slot *result, int event);
void __real_luaT_callTMres(lua_State *L, const lua_slot *method, const lua_slot *object,
                           const lua_slot *key, lua_slot *result);
void __real_luaT_callTM(lua_State *L, const lua_slot *method, const lua_slot *object,
                        const lua_slot *key, const lua_slot *value);

static inline bool operate(lua_State *L, const lua_slot *left, const lua_slot *right,
                           lua_slot *result, int event) {
  const lua_slot *vector = vector_in(left) ? left : vector_in(right) ? right : NULL;
  mp_vector a, b, value;
  if (!vector || !vector_operand(left, &a) || !vector_operand(right, &b)) return false;
  switch (event) {
  case ADD_EVENT: value = mp_plus(a, b); break;
  case SUBTRACT_EVENT: value = mp_minus(a, b); break;
  case MULTIPLY_EVENT: value = vector_product(a, b); break;
  case DIVIDE_EVENT: value = vector_quotient(a, b); break;
  case MODULO_EVENT: value = vector_modulo(a, b); break;
  default: return false;
  }
  return vector_try_store(L, result, value, vector->userdata->metatable);
}

void __wrap_luaT_trybinTM(lua_State *L, const lua_slot *left, const lua_slot *right,
                          lua_slot *result, int event) {
  if (!operate(L, left, right, result, event)) __real_luaT_trybinTM(L, left, right, result, event);
}

void __wrap_luaT_trybinassocTM(lua_State *L, const lua_slot *value, const lua_slot *constant,
                               int flipped, lua_slot *result, int event) {
  __wrap_luaT_trybinTM(L, flipped ? constant : value, flipped ? value : constant, result, event);
}

void __wrap_luaT_trybiniTM(lua_State *L, const lua_slot *value, lua_Integer constant, int flipped,
                           lua_slot *result, int event) {
  const lua_slot integer = {.integer = constant, .tag = INTEGER_TAG};
  __wrap_luaT_trybinassocTM(L, value, &integer, flipped, result, event);
}

static inline bool is_named_access(const lua_slot *method, const lua_slot *key) {
  return method->tag == C_CLOSURE_TAG && key->tag == SHORT_STRING_TAG;
}

void __wrap_luaT_callTMres(lua_State *L, const lua_slot *method, const lua_slot *object,
                           const lua_slot *key, lua_slot *result) {
  if (is_named_access(method, key) &&
      (vector_try_read(method->closure, object, key->string, result) ||
       member_try_read(L, method->closure, object, key->string, result))) {
    return;
  }
  __real_luaT_callTMres(L, method, object, key, result);
}

void __wrap_luaT_callTM(lua_State *L, const lua_slot *method, const lua_slot *object,
                        const lua_slot *key, const lua_slot *value) {
  if (is_named_access(method, key) &&
      member_try_write(method->closure, object, key->string, value)) {
    return;
  }
  __real_luaT_callTM(L, method, object, key, value);
}
