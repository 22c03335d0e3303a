// What the user can ask of the window. One table holds each action's keys, its line in the list of
// keys, its button's hint, and what it does.
#pragma once

#include "app.h"

#define NO_REPLAYS "No replays with --trust"

// In the order of the list of keys.
typedef enum action_name {
  ACTION_PAUSE,
  ACTION_STEP_BACK,
  ACTION_STEP_FORWARD,
  ACTION_SECOND_BACK,
  ACTION_SECOND_FORWARD,
  ACTION_SLOWER,
  ACTION_FASTER,
  ACTION_RESTART,
  ACTION_REPLAY,
  ACTION_CUT_SHORT,
  ACTION_SAVE_PICTURE,
  ACTION_RECORD_GIF,
  ACTION_RECORD_VIDEO,
  ACTION_SAVE_TABLE,
  ACTION_ZOOM_IN,
  ACTION_ZOOM_OUT,
  ACTION_ZOOM_RESET,
  ACTION_WHEEL_ZOOM,
  ACTION_PAN,
  ACTION_ARROWS,
  ACTION_TIMING,
  ACTION_PANELS,
  ACTION_HELP,
  ACTION_GALLERY,
  ACTION_QUIT,
  ACTION_COUNT
} action_name;

enum action_flag {
  WITH_CONTROL = 1,
  REPEATS = 2, // while the key is held
  REPLAYS = 4, // so --trust forbids it
  WITH_SHIFT = 8,
  WITHOUT_SHIFT = 16, // with neither, Shift makes no difference
  IN_GALLERY = 32,    // too
};

typedef struct action {
  const char *keys, *meaning;
  void (*perform)(app *self, int direction); // NULL for what is done with the mouse
  int direction;
  unsigned flags;
  int key;                // GLFW's, or else
  const char *characters; // any key that has one of these on it
} action;

extern const action ACTIONS[ACTION_COUNT];

bool action_is_allowed(const app *self, action_name name);

// Says why not, if it is not allowed.
void action_perform(app *self, action_name name);

// Performs the key's action, if it has one.
void action_take_key(app *self, int key, int modifiers, bool repeated);

// Has the action's meaning and keys shown when the pointer is over `box`.
void action_hint(app *self, action_name name, area box);
