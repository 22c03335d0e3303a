// Shares GLFW's events out among the scene, the panels and the zoom.
#include "actions.h"
#include "buttons.h"
#include "gallery.h"
#include "keys.h"
#include "opening.h"
#include "panels.h"

#include <math.h>

static const draw_point NOWHERE = {-1e6F, -1e6F};

static app *app_of(GLFWwindow *window) {
  return glfwGetWindowUserPointer(window);
}

static bool is_on_panels(const app *self) {
  draw_point pointer = self->controls.pointer;
  if (self->scene_buttons || self->panning) return false;
  return self->browsing || self->controls.held || area_contains(self->parts.bar, pointer) ||
         area_contains(self->parts.side, pointer);
}

void controls_point(app *self) {
  draw_point pointer = self->controls.pointer;
  if (!self->shown.width || pointer.x == NOWHERE.x || is_on_panels(self)) return;
  double x, y;
  zoom_locate(self, pointer, &x, &y);
  session_point(self->live, x, y);
}

static void move_pointer(app *self, draw_point to) {
  self->dirty |= is_on_panels(self);
  self->controls.pointer = to;
  self->dirty |= is_on_panels(self);
  self->pointed.moved_at = glfwGetTime();
}

static void on_cursor(GLFWwindow *window, double x, double y) {
  app *self = app_of(window);
  int units;
  glfwGetWindowSize(window, &units, NULL);
  layout_update(self);
  if (!units) return;
  double scale = (double)self->parts.width / units / self->parts.scale;
  draw_point from = self->controls.pointer, to = {(float)(x * scale), (float)(y * scale)};
  move_pointer(self, to);
  if (self->panning) {
    zoom_pan(self, to.x - from.x, to.y - from.y);
  } else {
    controls_point(self);
  }
}

// A drag goes on outside the window.
static void on_enter(GLFWwindow *window, int entered) {
  app *self = app_of(window);
  if (entered || self->controls.held || self->scene_buttons || self->panning) return;
  move_pointer(self, NOWHERE);
}

// The window may have opened, or grown, under a pointer that has not moved since.
static void find_pointer(GLFWwindow *window) {
  if (app_of(window)->controls.pointer.x != NOWHERE.x) return;
  double x, y;
  glfwGetCursorPos(window, &x, &y);
  on_cursor(window, x, y);
}

static void poke_panels(app *self) {
  panels_run(self);
  self->dirty = true;
}

static void press(app *self, int button, bool with_control) {
  bool is_left = button == GLFW_MOUSE_BUTTON_LEFT;
  if (self->wish.refusal) {
    opening_dismiss(self);
  } else if (is_on_panels(self)) {
    self->controls.pressed = is_left;
    poke_panels(self);
  } else if (with_control) {
    self->panning |= is_left;
  } else {
    self->scene_buttons |= 1U << button;
    session_button(self->live, mouse_button_name(button), true);
  }
}

static void release(app *self, int button) {
  if (self->scene_buttons & (1U << button)) {
    self->scene_buttons &= ~(1U << button);
    session_button(self->live, mouse_button_name(button), false);
  } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
    self->panning = false;
    self->controls.released = true;
    poke_panels(self);
  }
}

static void on_mouse_button(GLFWwindow *window, int button, int change, int modifiers) {
  if (!mouse_button_name(button)) return;
  find_pointer(window);
  if (change == GLFW_PRESS) {
    press(app_of(window), button, modifiers & GLFW_MOD_CONTROL);
  } else {
    release(app_of(window), button);
  }
}

// A touchpad sends many small parts of a notch, and the scene gets whole ones.
static void turn_wheel(app *self, double notches) {
  self->wheel_turn = notches + (notches * self->wheel_turn > 0 ? self->wheel_turn : 0);
  if (fabs(self->wheel_turn) < 1) return;
  self->wheel_turn = fmod(self->wheel_turn, 1);
  session_button(self->live, notches > 0 ? WHEEL_UP : WHEEL_DOWN, true);
  session_button(self->live, notches > 0 ? WHEEL_UP : WHEEL_DOWN, false);
}

static void on_scroll(GLFWwindow *window, double x, double y) {
  (void)x;
  if (y == 0) return;
  find_pointer(window);
  app *self = app_of(window);
  if (is_on_panels(self)) {
    self->controls.wheel = (float)y;
    poke_panels(self);
  } else if (glfwGetKey(window, GLFW_KEY_LEFT_CONTROL) ||
             glfwGetKey(window, GLFW_KEY_RIGHT_CONTROL)) {
    zoom_about(self, self->controls.pointer, exp2f((float)y / 4));
  } else {
    turn_wheel(self, y);
  }
}

static void on_key(GLFWwindow *window, int key, int scancode, int change, int modifiers) {
  (void)scancode;
  app *self = app_of(window);
  bool with_control = modifiers & GLFW_MOD_CONTROL, down = change == GLFW_PRESS;
  bool is_hosts = with_control || self->browsing;
  if (down) opening_dismiss(self);
  if (change != GLFW_RELEASE && self->browsing && !with_control) {
    gallery_take_key(self, key);
  } else if (change != GLFW_RELEASE) {
    action_take_key(self, key, modifiers, !down);
  }
  const char *name = key_name(key);
  if (!name || change == GLFW_REPEAT || (down ? is_hosts : !self->scene_keys[key])) return;
  self->scene_keys[key] = down;
  session_button(self->live, name, down);
}

static void on_drop(GLFWwindow *window, int count, const char *paths[]) {
  if (count > 0) opening_ask_for_file(app_of(window), paths[0]);
}

static void on_damage(GLFWwindow *window) {
  app_of(window)->dirty = true;
}

static void on_iconify(GLFWwindow *window, int iconified) {
  app_of(window)->dirty |= !iconified;
}

static void on_resize(GLFWwindow *window, int width, int height) {
  app *self = app_of(window);
  if (!width || !height) return;
  layout_update(self);
  self->room_size = (draw_point){self->parts.room.width, self->parts.room.height};
  self->dirty = true;
}

void controls_attach(app *self) {
  self->controls = (widgets){.ui = &self->ui, .pointer = NOWHERE};
  glfwSetWindowUserPointer(self->window, self);
  glfwSetCursorPosCallback(self->window, on_cursor);
  glfwSetCursorEnterCallback(self->window, on_enter);
  glfwSetMouseButtonCallback(self->window, on_mouse_button);
  glfwSetScrollCallback(self->window, on_scroll);
  glfwSetKeyCallback(self->window, on_key);
  glfwSetDropCallback(self->window, on_drop);
  glfwSetWindowRefreshCallback(self->window, on_damage);
  glfwSetWindowIconifyCallback(self->window, on_iconify);
  glfwSetFramebufferSizeCallback(self->window, on_resize);
}
