// The bundled scenes as a page of cards, which takes the whole window while it is `browsing`.
#pragma once

#include "app.h"

typedef struct gallery gallery;

// Shows the gallery, or goes back to the scene that waits behind it.
void gallery_toggle(app *self);

// Puts the gallery away, if it is shown, for a new scene that will size the window itself.
void gallery_leave(app *self);
void gallery_destroy(gallery *self);

// Acts on the pointer, and draws what floats over the page on the overlay.
void gallery_run(app *self);
void gallery_take_key(app *self, int key);

// Paints the page as it was last run.
void gallery_show(app *self);
