// What the operating system lets an untrusted scene's process do, should the scene break out of
// Lua.
#pragma once

// Closes every descriptor above the connection, and from then on ends the process at any system
// call but those for its own memory, its threads' waiting, the clock and the connection. It cannot
// start threads afterwards. Returns 0, or an errno.
int confinement_begin(void);
