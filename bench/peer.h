// What a peer engine provides, so that peer.c can run the gas and the pile in it.
#pragma once

#include <stdbool.h>

// Every disc is uniform and has mass 1.
typedef struct {
  double x, y, velocity_x, velocity_y, radius;
} Disc;

// A segment with round ends, PEER_WALL_RADIUS thick on each side.
typedef struct {
  double from_x, from_y, to_x, to_y;
} Wall;

enum { PEER_WALL_COUNT = 4, PEER_WALL_RADIUS = 1 };

typedef struct {
  int count;
  Disc *discs;
  double side; // of the square box, whose lower left corner is the origin
  Wall walls[PEER_WALL_COUNT];
  double gravity;               // along y
  double restitution, friction; // of every contact, with a wall too
  bool settles;
} Workload;

// A whole number from the environment, or 0. This one is in peer.c.
int peer_setting(const char *name);

void peer_start(const Workload *workload);
void peer_step(double dt);

// Updates the location and velocity of the workload's disc with that index.
void peer_read(int index, Disc *disc);
