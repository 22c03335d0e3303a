// Runs a scene with no window, as fast as it goes.
#pragma once

#include "options.h"
#include "version.h"

// Returns the exit status.
int run_headless(const options *chosen, version *files);
