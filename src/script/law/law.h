// Compiles a Zone:force method for one step, and has the engine run it. docs/force-laws.md says
// how.
#pragma once

#include "member.h"

// After the libraries are open, and before any code can replace their functions.
void law_open(lua_State *L);

// Adds the zone's force to every body inside. Returns false, having added none, if the method must
// be called body by body. `box` is a stack index.
bool law_apply(lua_State *L, int box, mp_id zone);
