// An OpenGL context that needs no display: surfaceless EGL, loaded only when asked for.
#pragma once

#include "renderer.h"

typedef struct offscreen offscreen;

// Makes a context current. Returns NULL, with a reason and its remedy in *error, if none can be
// had.
offscreen *offscreen_create(const char **error);
void offscreen_destroy(offscreen *self);

// The renderer_loader of the current offscreen context.
renderer_function offscreen_load(const char *name);
