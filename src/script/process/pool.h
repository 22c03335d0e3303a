// The threads that the engine's parallel_for runs on. There is one pool, for the life of the
// process.
#pragma once

#include <moonpool/world.h>

// `threads` counts the caller; 0 means one for each core. When this returns, they have all made
// the system calls with which a thread begins.
void pool_start(unsigned threads);
void pool_run(void *context, mp_task *task, void *job, uint32_t count);
