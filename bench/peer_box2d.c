// Box2D 3.2 as a peer, on as many threads as THREADS says, or on one.
#include "peer.h"

#include <box2d/box2d.h>
#include <math.h>
#include <stdlib.h>

enum { SUBSTEPS = 4 }; // as its manual recommends

static b2WorldId world;
static b2BodyId *bodies;

static b2WorldId make_world(const Workload *workload) {
  b2WorldDef definition = b2DefaultWorldDef();
  definition.gravity = (b2Vec2){0, workload->gravity};
  definition.workerCount = peer_setting("THREADS");
  definition.enableSleep = workload->settles;
  definition.enableContinuous = false; // no disc is fast enough to cross these walls
  if (!workload->settles) definition.restitutionThreshold = 0;
  return b2CreateWorld(&definition);
}

void peer_start(const Workload *workload) {
  world = make_world(workload);
  // Two equal surfaces mix to their own values.
  b2ShapeDef shape = b2DefaultShapeDef();
  shape.material.restitution = workload->restitution;
  shape.material.friction = workload->friction;
  b2BodyDef body = b2DefaultBodyDef();
  b2BodyId box = b2CreateBody(world, &body);
  for (int i = 0; i < PEER_WALL_COUNT; i++) {
    const Wall *wall = &workload->walls[i];
    b2Capsule capsule = {{wall->from_x, wall->from_y}, {wall->to_x, wall->to_y}, PEER_WALL_RADIUS};
    b2CreateCapsuleShape(box, &shape, &capsule);
  }
  bodies = calloc(workload->count, sizeof *bodies);
  if (!bodies) abort();
  body.type = b2_dynamicBody;
  for (int i = 0; i < workload->count; i++) {
    const Disc *disc = &workload->discs[i];
    body.position = (b2Pos){disc->x, disc->y};
    body.linearVelocity = (b2Vec2){disc->velocity_x, disc->velocity_y};
    bodies[i] = b2CreateBody(world, &body);
    shape.density = 1 / (M_PI * disc->radius * disc->radius);
    b2CreateCircleShape(bodies[i], &shape, &(b2Circle){.radius = disc->radius});
  }
}

void peer_step(double dt) {
  b2World_Step(world, dt, SUBSTEPS);
}

void peer_read(int index, Disc *disc) {
  b2Pos location = b2Body_GetPosition(bodies[index]);
  b2Vec2 velocity = b2Body_GetLinearVelocity(bodies[index]);
  *disc = (Disc){location.x, location.y, velocity.x, velocity.y, disc->radius};
}
