// What the window's files share.
#pragma once

#include "charts/charts.h"
#include "exports.h"
#include "journal.h"
#include "param_list.h"
#include "session.h"
#include "toast.h"
#include "widgets.h"

#include <GLFW/glfw3.h>

// The window's parts, in its logical pixels. One that is hidden has no width or no height.
typedef struct layout {
  area room;  // for the scene
  area stage; // where in that the scene is
  area bar, side;
  float scale;       // device pixels to the logical one
  int width, height; // of the framebuffer
} layout;

typedef struct hover {
  double moved_at;
  int ticks;  // since the pointer came to rest or had a body under it
  bool asked; // the scene is told where the pointer rests
} hover;

typedef struct timing {
  double lua, engine, drawing, painting; // smoothed seconds
  int64_t tick;                          // the last that was counted
} timing;

// A wish for another scene.
typedef struct opening {
  version *files;    // NULL if there is none
  understudy *trial; // takes a dropped file through its first tick
  failure *refusal;  // why the last one was not opened
} opening;

enum { SIGN_COUNT = 8 };

typedef struct app {
  const options *options;
  options later_options; // --trust and --set are only for the scene that the command line names
  GLFWwindow *window;
  session *live; // NULL while the gallery is all that has been shown
  canvas picture;
  exports outputs;
  recording film; // that a key or a button started
  journal points;
  charts *plots;
  param_list params; // as last shown
  scene_look shown;  // what the window's title and size were last set from
  bool dirty;        // the window is out of date

  opening wish;
  struct gallery *shelf; // NULL until it is first shown
  bool browsing;         // the gallery has the window

  layout parts, presented;
  draw_point room_size; // which the window keeps when a panel comes or goes
  bool has_bar, has_side;
  camera view;

  overlay ui;
  widgets controls;
  bool hides_panels, shows_help, shows_arrows, shows_timing;
  bool keeps_side; // until the next save, so that a restart does not make the window jump
  float side_offset;
  toast notice;
  version *announced; // the code that the user knows to be running
  bool warned;        // the scene's warning has had its notice
  int64_t replayed_to;
  bool replayed;              // to that tick, and the user has not been told
  uint64_t signs[SIGN_COUNT]; // of change in the session
  hover pointed;
  timing times;

  // What the scene saw pressed, and so must see released.
  bool scene_keys[GLFW_KEY_LAST + 1];
  unsigned scene_buttons;
  bool panning;
  double wheel_turn; // the part of a notch that the scene has yet to get
} app;

void controls_attach(app *self);

// Tells the scene what is under the pointer, after either has moved.
void controls_point(app *self);

// Sets `dirty` if the panels have something new to show.
void news_gather(app *self, double now);

// Keeps the window's title and size as the scene and the panels want them, and shows it once there
// is a picture.
void display_follow_scene(app *self);
void display_present(app *self);
void display_set_title(app *self, const char *title); // the scene's file, if it is empty

// Brings `parts` up to date with the window's size.
void layout_update(app *self);

// Sizes the window to `room_size` and the panels, as far as the screen allows.
void layout_fit_window(app *self);

// The window's logical pixels to one of the scene's, before any zoom.
float zoom_fit(const app *self);

// Magnifies the scene by `factor` about a point of the window.
void zoom_about(app *self, draw_point fixed, float factor);
void zoom_pan(app *self, float right, float down);
void zoom_reset(app *self);

// The scene's logical pixel that shows at a point of the window.
void zoom_locate(const app *self, draw_point point, double *x, double *y);
