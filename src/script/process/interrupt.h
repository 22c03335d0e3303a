// Lets the host locate or stop a busy scene. Any hook slows all Lua, so one is set only by a
// signal.
#pragma once

#include "report.h"

void interrupt_install(void);

// Lua runs on `L` between these two. If the host stopped it, interrupt_end gives the place.
void interrupt_begin(lua_State *L);
const report *interrupt_end(void);

// Call when a command arrives: a signal from before it was meant for an earlier one.
void interrupt_forget(void);
