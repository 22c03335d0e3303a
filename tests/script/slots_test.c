// What slots.h takes for granted about the Lua that is linked.
#include "slots.h"
#include "state.h"

TEST(values_read_in_place_are_those_of_the_api) {
  lua_State *L = open_state();
  run(L, "return 7, 0.5, 'key', ('x'):rep(50), setmetatable({ 8, key = 9 }, math), math");
  const int tags[] = {INTEGER_TAG, FLOAT_TAG, SHORT_STRING_TAG, LONG_STRING_TAG, TABLE_TAG};
  for (int i = 1; i <= 5; i++) {
    assert_int_equal(slot_at(L, i)->tag, tags[i - 1]);
    assert_int_equal(slot_type(slot_at(L, i - 7)), lua_type(L, i));
  }
  assert_int_equal(slot_type(slot_at(L, 7)), LUA_TNIL);
  assert_true(slot_at(L, 1)->integer == 7 && slot_at(L, 2)->number == 0.5);
  const string_object *key = slot_at(L, 3)->string;
  assert_true(key->text == lua_tostring(L, 3) && key->short_length == 3);
  assert_int_equal(slot_at(L, 4)->string->long_length, 50);
  const table_object *table = slot_at(L, 5)->table;
  assert_ptr_equal(table->metatable, object_address(L, 6));
  assert_int_equal(luaH_getint(table, 1)->integer, 8);
  assert_int_equal(luaH_getshortstr(table, key)->integer, 9);
  lua_pushinteger(L, 10);
  lua_rawsetp(L, 5, L);
  assert_int_equal(luaH_get(table, &(lua_slot){.pointer = L, .tag = POINTER_TAG})->integer, 10);
  lua_close(L);
}

TEST(userdata_keeps_its_bytes_after_its_user_values) {
  lua_State *L = open_state();
  void *bytes = lua_newuserdatauv(L, 24, 0);
  const userdata_object *plain = slot_at(L, -1)->userdata;
  assert_true(slot_at(L, -1)->tag == USERDATA_TAG && plain->bytes == bytes && plain->size == 24);
  lua_newtable(L);
  const void *metatable = object_address(L, -1);
  lua_setmetatable(L, -2);
  assert_ptr_equal(plain->metatable, metatable);
  bytes = lua_newuserdatauv(L, 24, 3);
  lua_pushinteger(L, 5);
  lua_setiuservalue(L, -2, 3);
  assert_ptr_equal(userdata_bytes(slot_at(L, -1)->userdata), bytes);
  assert_int_equal(user_value(slot_at(L, -1)->userdata, 2)->integer, 5);
  lua_close(L);
}

static int give_upvalue(lua_State *L) {
  assert_true(running_closure(L)->function == give_upvalue);
  slot_copy(slot_push(L), slot_at(L, lua_upvalueindex(2)));
  return 1;
}

TEST(a_closure_finds_its_upvalues) {
  lua_State *L = open_state();
  run(L, "return 1, 2");
  lua_pushcclosure(L, give_upvalue, 2);
  assert_int_equal(slot_at(L, -1)->tag, C_CLOSURE_TAG);
  lua_call(L, 0, 1);
  assert_int_equal(lua_tointeger(L, -1), 2);
  lua_close(L);
}

TEST(the_collector_falls_due_as_memory_is_taken) {
  lua_State *L = open_state();
  lua_gc(L, LUA_GCCOLLECT);
  assert_false(collector_is_due(L));
  luaS_newudata(L, 1 << 20, 0);
  assert_true(collector_is_due(L));
  lua_close(L);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_read_in_place_are_those_of_the_api),
      cmocka_unit_test(userdata_keeps_its_bytes_after_its_user_values),
      cmocka_unit_test(a_closure_finds_its_upvalues),
      cmocka_unit_test(the_collector_falls_due_as_memory_is_taken),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
