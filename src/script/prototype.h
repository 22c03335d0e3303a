// The compiled code of Lua functions, which all the closures of one `function` expression share.
// Lua's interface can neither compare code apart from its lines nor change those.
#pragma once

#include <lua.h>
#include <stdint.h>

typedef struct prototype prototype;

prototype *prototype_of(lua_State *L, int index); // NULL unless the value is a Lua function

int prototype_line(const prototype *self, int instruction);

// The same wherever in a file the code stands.
uint64_t prototype_hash(const prototype *self);

// Adds its functions for Moonpool's own Lua to the table on top of the stack.
void prototype_open(lua_State *L);
