// Running a packed file. Its modules become sources of their own, so the scene process cannot tell
// them from files, and each keeps the line numbers that it has in the packed file.
#pragma once

#include "version.h"

// As version_source, but the modules that the scene's file holds come before any file.
const source *unpacked_source(version *files, const char *module);

// Takes the modules out of the scene's file, which is all that `files` has read.
void unpack(version *files);
