// A scene that runs live: it paces the ticks, records the input, takes in saves and survives
// errors.
#pragma once

#include "player.h"
#include "watcher.h"

typedef struct session_listener {
  player_listener run;
  void (*restarted)(void *context);
} session_listener;

typedef struct session {
  const options *options;
  session_listener listener;
  player *scene;
  version *newest; // the last that was saved, whether or not it works
  watcher files;
  failure *error; // on show
  bool halted;    // by that error
  bool on_trial;  // the log's newest swap has not yet come through a tick
  bool saved, finished;
  int64_t earlier_ticks; // of the runs before the last restart
  LIST(input_event) input;
  input_event pointer;
  double next_tick_at;
} session;

session *session_create(const options *chosen, version *files, session_listener listener);
void session_destroy(session *self);

// Does whatever is due, with at most `ticks` ticks, and returns how many it began.
int session_update(session *self, double now, int ticks);

// When session_update next has a tick to begin; infinite if that waits on something else.
double session_due(const session *self);

// For the coming tick.
void session_point(session *self, double x, double y);
void session_button(session *self, const char *name, bool down);
