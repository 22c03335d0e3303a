// Runs a scene live in a window.
#pragma once

#include "options.h"
#include "version.h"

// Returns the exit status.
int run_in_window(const options *chosen, version *files);
