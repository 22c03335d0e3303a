// Runs a scene live in a window, or shows the gallery there.
#pragma once

#include "options.h"
#include "version.h"

// With no files it starts at the gallery. Returns the exit status.
int run_in_window(const options *chosen, version *files);
