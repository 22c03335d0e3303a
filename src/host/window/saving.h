// The files that keys and buttons save: of the scene as it is seen, at its own size, under new
// names in the current folder.
#pragma once

#include "app.h"

void saving_picture(app *self);
void saving_table(app *self);

// Starts a recording, or ends the one under way, whatever its format.
void saving_toggle_recording(app *self, const encoder *kind);
void saving_take_frame(app *self, const draw_frame *frame);

// Ends any recording. Returns false if that fails.
bool saving_finish(app *self);

// Shows that a recording is under way, at the bottom right of `room`.
void saving_draw_sign(app *self, area room);
