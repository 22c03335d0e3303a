// The small picture of a bundled scene, which `./dev gallery` makes and the build embeds.
#pragma once

#include "target.h"

#define THUMBNAIL_ASPECT 0.75F // its height over its width

// Needs an OpenGL context. The target is all zeros for a scene that has no picture yet.
target thumbnail_load(const char *scene);
