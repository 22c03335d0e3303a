// `moonpool pack`: a scene and its modules as one file.
#pragma once

#include "options.h"
#include "version.h"

// Returns the exit status.
int run_pack(const options *chosen, version *files);
