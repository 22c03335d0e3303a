// Where a scene ran out of memory. Lua calls no message handler for that error.
#pragma once

#include "report.h"

void shortage_forget(void);

// The latest since shortage_forget. It has no place if none was seen.
const report *shortage_report(void);

// Collects garbage as Lua does before it gives up on an allocation: no stack moves and no code
// runs.
void shortage_collect(lua_State *L);
