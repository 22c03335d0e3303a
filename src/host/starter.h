// `moonpool new`: writes a scene, and beside it what an editor needs to complete and check it.
#pragma once

#include "options.h"

// Replaces no file, and leaves none if it fails. Returns the exit status.
int run_new(const options *chosen);
