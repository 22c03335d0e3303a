// Paints long runs of small discs when OpenGL runs on the processor. Such a driver spends far more
// on setting up a quad than a small disc's pixels cost, so the discs are blended into a layer here,
// and the layer is drawn as one picture.
#pragma once

#include "batch.h"

typedef struct swarm swarm;

// The largest radius that a swarm paints, in device pixels.
enum { SWARM_RADIUS_LIMIT = 48 };

swarm *swarm_create(batch *output);
void swarm_destroy(swarm *self);

// Whether a run of this many discs is quicker here than as shapes of the batch.
bool swarm_suits(const swarm *self, size_t count);

// Paints over what the batch has so far. Returns false, having painted nothing, when it cannot.
bool swarm_paint(swarm *self, const draw_disc *discs, size_t count, placement where);
