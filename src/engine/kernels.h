// The hot loops, which kernels/ holds once and the build compiles for each instruction set.
// A body's result depends neither on the width of a vector nor on its neighbours in one.
#pragma once

#include <moonpool/world.h>

enum {
  MP_CHUNK_ROWS = 2048,     // the bodies of one task
  MP_MOST_PIECES = 1 << 20, // of one body's path in one step
};

#define MP_FASTEST 1e150 // its square is still finite

typedef enum mp_fault { MP_NO_FAULT, MP_TOO_FAST, MP_TOO_MANY_PIECES, MP_SHORT_OF_MEMORY } mp_fault;

typedef struct mp_chunk {
  uint64_t unfinished[MP_CHUNK_ROWS / 64]; // a bit for each row that `sweep` left as it was
  mp_fault fault;
  uint32_t faulty_row;
} mp_chunk;

typedef struct mp_motion {
  mp_world *world;
  double dt;
} mp_motion;

typedef struct mp_kernels {
  const char *name;
  // Moves the bodies of a chunk that cross no outline, in one piece.
  void (*sweep)(const mp_motion *motion, uint32_t chunk);
  // Moves the rest, piece by piece. While zones are watched it must run on the calling thread.
  void (*finish)(const mp_motion *motion, uint32_t chunk);
} mp_kernels;

extern const mp_kernels mp_kernels_baseline, mp_kernels_avx2, mp_kernels_avx512;
