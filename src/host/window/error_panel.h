// The panel that shows an error, or where a long tick is.
#pragma once

#include "failure.h"
#include "overlay.h"

// `bottom` is the lowest that it may reach.
void error_panel_draw(overlay *ui, float bottom, const failure *error, const char *message,
                      const char *advice, uint32_t accent);
