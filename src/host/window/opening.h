// Changing to another scene. A dropped file is tried in a process of its own first, so that a bad
// one leaves the running scene as it is.
#pragma once

#include "app.h"

// Runs these files in place of any running scene.
void opening_run(app *self, version *files);

// Each takes the place of any wish before it, and is carried out by opening_update.
void opening_ask_for_file(app *self, const char *path);
void opening_ask_for_bundled(app *self, const embedded_file *scene);
void opening_update(app *self);

// Gives up the wish, and takes away its error.
void opening_cancel(app *self);

// Shows why the last file was refused, until opening_dismiss.
void opening_draw_refusal(app *self, area room);
void opening_dismiss(app *self);
