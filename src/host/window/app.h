// What the window's files share.
#pragma once

#include "exports.h"
#include "overlay.h"
#include "session.h"

#include <GLFW/glfw3.h>

typedef struct app {
  const options *options;
  GLFWwindow *window;
  session *live;
  canvas picture;
  exports outputs;
  overlay ui;
  scene_look shown; // what the window's title and size were last set from
  pixel_box stage;  // where the scene is in the framebuffer
  char *dropped;    // a file to run next
  bool dirty;       // the window is out of date
} app;

void controls_attach(app *self);

// Keeps the window's title and size as the scene wants them, and shows it once there is a picture.
void display_follow_scene(app *self);
void display_present(app *self);

// The screen's refreshes a second.
int display_rate(void);
