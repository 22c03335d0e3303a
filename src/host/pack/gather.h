// Finds a scene's modules, in two ways: by running it, and by reading its requires.
#pragma once

#include "options.h"
#include "version.h"

// Leaves them among the sources of `files`. Returns 0, or an exit status after saying why.
int gather_modules(const options *chosen, version *files);
