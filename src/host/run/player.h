// Takes a scene process to any tick of a log, by whatever it needs: starting one, restoring a
// checkpoint, swapping code, running ticks. Running live is seeking one tick past the horizon.
// It works while libuv's default loop runs, and rests when it arrives, fails, or the scene asks to
// restart or quit.
#pragma once

#include "child.h"
#include "failure.h"
#include "run_log.h"

#include <uv.h>

enum { BEAT_MILLISECONDS = 25 }; // of the watchdog

// What a handler is given is valid only during the call.
typedef struct player_listener {
  void *context;
  void (*frame)(void *context, const draw_frame *frame); // NULL if no pictures are wanted
  void (*plotted)(void *context, plot_reader points);    // of whole ticks, each tick once
} player_listener;

typedef struct player {
  const options *options;
  run_log *log;
  player_listener listener;

  outcome state;                         // after the last command that succeeded
  param_list params;                     // likewise, or after one that failed
  inspection_request request, sent;      // for the next command; with the last
  inspection answer;                     // about the last picture
  inspection_request answered, recorded; // for that answer; for the picture's tick
  bool has_sightings;                    // the scene still knows what it drew in that tick
  size_t swaps;                          // of the log, made so far
  bool busy;
  failure *error;       // why it rests; the caller takes it
  message_kind command; // under way, or the one that failed
  failure *place;       // where a tick that is taking long was found

  bool muted;        // what the scene prints is dropped
  int64_t film_from; // from this tick on no picture is skipped
  int64_t pictured;  // the tick of the last picture delivered, or -1

  child *process;
  int64_t target;
  bool started, sound; // there is a scene, and no failed command has touched it
  bool replaying;      // in the run under way
  bool drawing, must_paint, must_inspect;
  bool may_jump;        // to a checkpoint that lies ahead
  int64_t draw_from;    // replayed ticks are drawn from this one on; the seek must pass through it
  int64_t picture_from; // the first tick whose trail is in the picture
  bool must_wipe;       // the next picture starts afresh
  uint64_t first_pulse; // of the command under way
  uv_timer_t watchdog;
  uint64_t pulse;
  unsigned stalled, stopping; // in beats of the watchdog
} player;

player *player_create(const options *chosen, player_listener listener);
void player_destroy(player *self);

// Changes to another log, which it then owns. It must be resting.
void player_load(player *self, run_log *log);

// Goes to the end of `tick` and the swaps made after it. It must be resting.
void player_seek(player *self, int64_t tick);

// Seeks, and delivers that tick's picture. Since `draw` can change the scene, a picture comes from
// running its tick again, after those whose trails still show.
void player_show(player *self, int64_t tick);

// The listener no longer has the last picture.
void player_forget_picture(player *self);

// The log's past was changed: the next seek goes through a checkpoint, and draws afresh.
void player_doubt(player *self);

// The last tick completed, even in the middle of a long command.
int64_t player_reached(const player *self);

// Whether the scene has asked to restart or quit.
bool player_has_ended(const player *self);

// Asks for a picture of the present state without running a tick.
void player_paint(player *self);

// Has `request` answered for the last picture. It must be resting, with sightings.
void player_inspect(player *self);

// Rests after the tick under way, or, with player_stop, makes that tick fail.
void player_yield(player *self);
void player_stop(player *self);

// The version whose code is running.
version *player_version(const player *self);
