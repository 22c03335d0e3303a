// The panel that shows an error, or where a long tick is.
#pragma once

#include "failure.h"
#include "overlay.h"

// At the bottom left of `room`.
void error_panel_draw(overlay *ui, area room, const failure *error, const char *message,
                      const char *advice, uint32_t accent);
