// The cloth of cloth.lua in Chipmunk 7, with the same printed figures: pin joints for rods, and
// damped springs. The bodies have no shapes, so none of its time goes to looking for contacts.
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COLUMNS = 60, ROWS = 40 };
static const double SPACING = 0.1, MASS = 0.01, GRAVITY = 9.81;

static cpBody *bodies[ROWS][COLUMNS];

static int setting(const char *name) {
  const char *text = getenv(name);
  return text ? (int)strtol(text, NULL, 10) : 0;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

// The error bias is the default: higher ones make this cloth gain energy and stretch more.
static void join(cpSpace *space, cpBody *a, cpBody *b) {
  int stiffness = setting("STIFFNESS");
  cpConstraint *joint = stiffness ? cpDampedSpringNew(a, b, cpvzero, cpvzero, SPACING, stiffness, 0)
                                  : cpPinJointNew(a, b, cpvzero, cpvzero);
  cpSpaceAddConstraint(space, joint);
}

static cpSpace *make_cloth(void) {
  cpSpace *space = cpSpaceNew();
  cpSpaceSetGravity(space, cpv(0, -GRAVITY));
  cpSpaceSetIterations(space, setting("ITERATIONS"));
  for (int row = 0; row < ROWS; row++) {
    for (int column = 0; column < COLUMNS; column++) {
      cpBody *body = cpSpaceAddBody(space, row ? cpBodyNew(MASS, INFINITY) : cpBodyNewStatic());
      cpBodySetPosition(body, cpv(column * SPACING, -row * SPACING));
      cpBodySetVelocity(body, cpv(row * SPACING, 0));
      if (row) join(space, bodies[row - 1][column], body);
      if (row && column) join(space, bodies[row][column - 1], body);
      bodies[row][column] = body;
    }
  }
  return space;
}

static double energy(double gravity) {
  double sum = 0;
  for (int row = 1; row < ROWS; row++) {
    for (int column = 0; column < COLUMNS; column++) {
      const cpBody *body = bodies[row][column];
      sum += cpvlengthsq(cpBodyGetVelocity(body)) / 2 + gravity * cpBodyGetPosition(body).y;
    }
  }
  return MASS * sum;
}

static void measure_joint(cpConstraint *joint, void *longest) {
  double length = cpvdist(cpBodyGetPosition(cpConstraintGetBodyA(joint)),
                          cpBodyGetPosition(cpConstraintGetBodyB(joint)));
  if (!(length <= *(double *)longest)) *(double *)longest = isnan(length) ? INFINITY : length;
}

int main(int argument_count, char **arguments) {
  int steps = setting("STEPS"), substeps = setting("SUBSTEPS");
  if (argument_count != 1 || steps < 1 || substeps < 1 || setting("ITERATIONS") < 1) {
    fprintf(stderr, "usage: STEPS=N SUBSTEPS=N ITERATIONS=N [STIFFNESS=N] %s\n", arguments[0]);
    return 2;
  }
  cpSpace *space = make_cloth();
  double push = energy(0), before = energy(GRAVITY), longest = 0, seconds = 0;
  for (int step = 0; step < steps; step++) {
    double start = now();
    for (int i = 0; i < substeps; i++) cpSpaceStep(space, 1.0 / 60 / substeps);
    seconds += now() - start;
    cpSpaceEachConstraint(space, measure_joint, &longest);
  }
  printf("%g %g %g\n", seconds * 1e3 / steps, 100 * (longest / SPACING - 1),
         100 * (1 + (energy(GRAVITY) - before) / push));
  return 0;
}
