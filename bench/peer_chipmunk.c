// Chipmunk 7 as a peer, on one thread.
#include "peer.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

static cpSpace *space;
static cpBody **bodies;

// Chipmunk multiplies the values of the two surfaces.
static void add_shape(cpShape *shape, const Workload *workload) {
  cpShapeSetElasticity(shape, sqrt(workload->restitution));
  cpShapeSetFriction(shape, sqrt(workload->friction));
  cpSpaceAddShape(space, shape);
}

void peer_start(const Workload *workload) {
  space = cpSpaceNew();
  cpSpaceSetGravity(space, cpv(0, workload->gravity));
  // The fastest sizes of those tried. Sleeping stays off: the pile is never still enough for it.
  cpSpaceUseSpatialHash(space, 2.5, 4 * workload->count);
  for (int i = 0; i < PEER_WALL_COUNT; i++) {
    const Wall *wall = &workload->walls[i];
    cpVect from = cpv(wall->from_x, wall->from_y), to = cpv(wall->to_x, wall->to_y);
    add_shape(cpSegmentShapeNew(cpSpaceGetStaticBody(space), from, to, PEER_WALL_RADIUS), workload);
  }
  bodies = (cpBody **)calloc(workload->count, sizeof(cpBody *));
  if (!bodies) abort();
  for (int i = 0; i < workload->count; i++) {
    const Disc *disc = &workload->discs[i];
    bodies[i] = cpSpaceAddBody(space, cpBodyNew(1, cpMomentForCircle(1, 0, disc->radius, cpvzero)));
    cpBodySetPosition(bodies[i], cpv(disc->x, disc->y));
    cpBodySetVelocity(bodies[i], cpv(disc->velocity_x, disc->velocity_y));
    add_shape(cpCircleShapeNew(bodies[i], disc->radius, cpvzero), workload);
  }
}

void peer_step(double dt) {
  cpSpaceStep(space, dt);
}

void peer_read(int index, Disc *disc) {
  cpVect location = cpBodyGetPosition(bodies[index]), velocity = cpBodyGetVelocity(bodies[index]);
  *disc = (Disc){location.x, location.y, velocity.x, velocity.y, disc->radius};
}
