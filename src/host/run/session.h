// A scene that runs live: it paces the ticks, records the input, takes in saves and survives
// errors.
#pragma once

#include "reel.h"
#include "understudy.h"
#include "watcher.h"

typedef struct session_listener {
  player_listener run;
  void (*restarted)(void *context);
  // What was charted after `tick` is void. It is -1 when a replayed version takes over.
  void (*rewound)(void *context, int64_t tick);
  // Like `plotted`, but also with the ticks of a replayed version, so not for a file that only
  // grows.
  void (*charted)(void *context, plot_reader points);
} session_listener;

#define SLOWEST_SPEED 0.1
#define FASTEST_SPEED 10.0

typedef struct replay_progress {
  bool active; // a new version is being replayed, and can be cut short
  int64_t tick, goal;
} replay_progress;

enum { MOST_HELD = 32, MOST_STEPS = 8 };

typedef struct button_set {
  input_event items[MOST_HELD];
  size_t count;
} button_set;

// New code that has not yet come through a tick, and what is needed to take it out again.
typedef struct trial {
  bool active, committed;
  understudy *former;  // if one took over: it holds the old scene, and the new one's points
  run_log *former_log; // if the present tick is run again
  int64_t before;      // the last tick of the old code
  int64_t joined_at;   // the tick at which the understudy took over
} trial;

typedef struct session {
  const options *options;
  session_listener listener;
  player *scene;
  failure *error; // on show
  bool halted;    // by that error
  bool gave_up;   // on the command under way, which did not end
  bool finished;
  int64_t earlier_ticks; // of the runs before the last restart

  version *newest; // the last that was saved, whether or not it works
  watcher files;
  bool saved, must_replay; // and no understudy has been told yet
  understudy *next;
  verdict verdict;
  double engaged_at, hushed_until;
  trial trial;

  bool paused; // by the user
  double speed, next_tick_at;
  int64_t cursor; // the tick that the scene is at, or is sent to
  int steps;      // past the horizon, still to be made
  bool must_show, must_preview, must_restart;
  int64_t on_show; // the tick of the last picture that the listener was given
  bool previewed;  // that picture came from the reel
  reel recent;

  LIST(input_event) input; // for the coming tick
  input_event pointer;
  button_set held;
  bool input_is_stale; // the log may disagree with `pointer` and `held`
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

// Time. Each of these is a wish that session_update carries out, so any may be called at any time.
// Stepping and seeking pause. A trusted scene is never replayed, so it only goes forward.
void session_pause(session *self, bool paused);
void session_step(session *self, int direction); // +1 or -1
void session_seek(session *self, int64_t tick);  // kept between 0 and the horizon
void session_set_speed(session *self, double speed);
void session_restart(session *self);   // with the next seed and the newest code
void session_replay(session *self);    // builds the set-up anew and replays the input
void session_cut_short(session *self); // the replay under way takes over at the tick it has reached

int64_t session_tick(const session *self);    // that is shown, or is being sought
int64_t session_horizon(const session *self); // the last that can be sought
replay_progress session_progress(const session *self);

// Where a tick or a set-up that is taking long was found, in any version; or NULL.
const failure *session_slow_place(const session *self);
