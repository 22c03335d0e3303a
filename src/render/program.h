// Compiles OpenGL programs.
#pragma once

// Returns 0 when the driver rejects the sources.
unsigned program_create(const char *vertex_source, const char *fragment_source);
