// What the host and a scene process say to each other. The host sends one command and waits for
// its MESSAGE_DONE; meanwhile the scene may print, ask for sources and report an error. The scene
// process is a pure function of these commands, and the host trusts nothing that comes back.
#pragma once

#include "draw_list.h"
#include "inspection.h"
#include "param_list.h"
#include "plot_list.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SCENE_PROCESS_ARGUMENT "--scene-process"

// A sanitizer needs system calls, its settings in the environment, and standard error.
#ifdef MOONPOOL_SANITIZED
#define CAN_CONFINE false
#else
#define CAN_CONFINE true
#endif

enum {
  CONNECTION_DESCRIPTOR = 3,
  SHARED_DESCRIPTOR = 4,
  SIGNAL_LOCATE = SIGUSR1, // asks a busy scene for a MESSAGE_PLACE
  SIGNAL_STOP = SIGUSR2,   // makes the present command fail; sent again, ends the process
  LARGEST_SOURCE = 32 << 20,
  LARGEST_MESSAGE = LARGEST_SOURCE + (1 << 16),
};

typedef enum message_kind {
  // To the scene
  MESSAGE_CONFIGURE, // configuration; first, once, and not answered
  MESSAGE_START,     // start_command, then the input_events of tick 0
  MESSAGE_RUN,       // run_command, then its input_events
  MESSAGE_PAINT,     // draws the present state without a tick
  MESSAGE_INSPECT,   // answers the inspection_request anew, for the picture drawn last
  MESSAGE_SWAP,      // runs the sources again and merges them into the living scene
  MESSAGE_RESTORE,   // restore_command
  MESSAGE_SOURCE,    // answers MESSAGE_NEED: a chunk name, a zero byte, the text
  MESSAGE_NO_SOURCE, // answers MESSAGE_NEED: why not
  // To the host
  MESSAGE_NEED,  // a module's name; empty for the scene's own file
  MESSAGE_PRINT, // text
  MESSAGE_ERROR, // error_head, the message, a zero byte, then lines of "chunk:line: where"
  MESSAGE_PLACE, // the same
  MESSAGE_DONE,  // outcome
} message_kind;

typedef struct message_head {
  uint32_t kind, length;
} message_head;

typedef struct configuration {
  uint64_t memory;  // in bytes
  uint32_t threads; // 0 for every core
  uint32_t instructions;
  bool trusted, checkpoints, allows_scripts;
  char folder[4096]; // of a trusted scene, where its C modules are
} configuration;

typedef struct start_command {
  int64_t seed;
  bool quiet;         // a replay: nothing is printed or plotted
  int64_t last_valid; // later checkpoints are of another run
} start_command;

// The scene stops early after a tick that asks to restart or quit, whose picture leaves trails,
// that changes the fade, or that completes a batch of plotted points.
typedef struct run_command {
  int64_t last_tick;
  bool quiet, pictures;
} run_command;

// Goes to the newest checkpoint that is not after `tick`.
typedef struct restore_command {
  int64_t tick;
  int64_t last_valid; // later checkpoints are of a future that was abandoned
  bool may_stay;      // the present state is good, and is kept unless a checkpoint is nearer
} restore_command;

typedef enum input_kind { INPUT_MOUSE, INPUT_DOWN, INPUT_UP, INPUT_PARAM } input_kind;

typedef struct input_event {
  int64_t tick; // delivered before this tick's update
  union {
    struct {
      double x, y; // logical pixels
    };
    param_setting setting;
  };
  uint32_t kind;
  char name[LONGEST_PARAM_NAME + 1]; // of the button or param
} input_event;

typedef enum error_cause { CAUSE_SCENE, CAUSE_STOPPED, CAUSE_MEMORY } error_cause;

typedef struct error_head {
  uint32_t cause;
  int32_t line; // 0 if there is none
  char chunk[512];
} error_head;

// How the scene wants to be shown and paced.
typedef struct scene_look {
  double rate;
  float width, height, fade;
  uint32_t background;
  char title[256];
} scene_look;

enum { SMALLEST_SIDE = 1, LARGEST_SIDE = 16384 };

enum outcome_flag {
  OUTCOME_FAILED = 1,
  OUTCOME_SCRIPT = 2, // the file returned nothing, and has run to its end
  OUTCOME_QUIT = 4,
  OUTCOME_RESTART = 8,
};

typedef struct outcome {
  int64_t tick; // the last one completed
  int64_t restart_seed;
  // Of tick 0: equal for two versions exactly when the edit is one of behaviour. 0 in a run that
  // takes no checkpoints.
  uint64_t fingerprint;
  uint32_t flags;
  scene_look look;
  char warning[200]; // about a mistake that stops nothing; empty if there is none
} outcome;

typedef struct frame_slot {
  int64_t tick;
  uint64_t length;
  scene_look look;
  inspection answer;
  _Alignas(64) unsigned char list[DRAW_LIST_LIMIT];
} frame_slot;

// Only the pages that are written take memory.
typedef struct shared_memory {
  _Atomic uint64_t pulse;     // rises with every tick, so that the host can tell a hang
  _Atomic bool yield;         // the host wants the present run to end after its tick
  frame_slot slots[2];        // by the parity of the tick
  inspection_request request; // written by the host between commands
  param_list params;          // as the last command left them
  profile summary;            // of the live ticks that were timed; the host empties it
  plot_list plots;
} shared_memory;
