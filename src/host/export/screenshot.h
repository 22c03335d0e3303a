// One picture as a PNG file.
#pragma once

#include "canvas.h"
#include "output.h"

// Commits the file, or returns false after saying why not.
bool screenshot_write(output *file, canvas *picture);
