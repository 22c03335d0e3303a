// A second scene process, which tries a version out of sight. It builds tick 0, and if that differs
// from the live run's, it replays that run's input until it has caught up.
#pragma once

#include "player.h"

typedef enum verdict {
  VERDICT_PENDING,
  VERDICT_BROKEN,      // see its scene's error
  VERDICT_SAME_SET_UP, // the live scene can swap the code in
  VERDICT_READY,       // to take over
} verdict;

typedef struct understudy {
  player *scene;
  bool must_replay; // even if the set-up is the same
  bool replaying, cut_short;
  bool needs_lead;          // the live scene must wait, or this one would not catch up
  int64_t known;            // the last tick whose input it has
  int64_t gap;              // in ticks, when it last set out after the live scene
  LIST(plot_reader) points; // its own copies of what it has plotted, or the latest 256 MB of it
  size_t first_kept, point_bytes;
} understudy;

// Takes `log`, which has not run yet, and holds the live run's input up to the tick `known`.
understudy *understudy_create(const options *chosen, run_log *log, int64_t known, bool must_replay);
void understudy_destroy(understudy *self);

// `present` is the tick of `live` that it should reach.
verdict understudy_update(understudy *self, const run_log *live, int64_t present);

// Makes it ready at whatever tick it has reached.
void understudy_cut_short(understudy *self);
