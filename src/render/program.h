// Compiles OpenGL programs.
#pragma once

enum { PROGRAM_LOG_SIZE = 512 };

// Returns 0 when the driver rejects the sources, with its words in `log`.
unsigned program_create(const char *vertex_source, const char *fragment_source,
                        char log[static PROGRAM_LOG_SIZE]);
