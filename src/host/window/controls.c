// Turns GLFW's events into the scene's input.
#include "app.h"

#include "buttons.h"
#include "keys.h"

#include <stdlib.h>

static app *app_of(GLFWwindow *window) {
  return glfwGetWindowUserPointer(window);
}

static void on_cursor(GLFWwindow *window, double x, double y) {
  app *self = app_of(window);
  int width, height, pixels_wide, pixels_high;
  glfwGetWindowSize(window, &width, &height);
  glfwGetFramebufferSize(window, &pixels_wide, &pixels_high);
  if (!width || !height || !self->stage.width) return;
  x = (x * pixels_wide / width - self->stage.x) * self->shown.width / self->stage.width;
  y = (y * pixels_high / height - self->stage.y) * self->shown.height / self->stage.height;
  session_point(self->live, x, y);
}

static void on_mouse_button(GLFWwindow *window, int button, int action, int modifiers) {
  (void)modifiers;
  const char *name = mouse_button_name(button);
  if (name) session_button(app_of(window)->live, name, action == GLFW_PRESS);
}

static void on_scroll(GLFWwindow *window, double x, double y) {
  (void)x;
  if (y == 0) return;
  session_button(app_of(window)->live, y > 0 ? WHEEL_UP : WHEEL_DOWN, true);
  session_button(app_of(window)->live, y > 0 ? WHEEL_UP : WHEEL_DOWN, false);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
  (void)scancode;
  if (action == GLFW_REPEAT) return;
  if (action == GLFW_PRESS && (modifiers & GLFW_MOD_CONTROL)) {
    if (key == GLFW_KEY_Q || key == GLFW_KEY_W) glfwSetWindowShouldClose(window, true);
    return;
  }
  const char *name = key_name(key);
  if (name) session_button(app_of(window)->live, name, action == GLFW_PRESS);
}

static void on_drop(GLFWwindow *window, int count, const char *paths[]) {
  if (count == 0) return;
  free(app_of(window)->dropped);
  app_of(window)->dropped = format("%s", paths[0]);
}

static void on_damage(GLFWwindow *window) {
  app_of(window)->dirty = true;
}

static void on_resize(GLFWwindow *window, int width, int height) {
  (void)width, (void)height;
  on_damage(window);
}

void controls_attach(app *self) {
  glfwSetWindowUserPointer(self->window, self);
  glfwSetCursorPosCallback(self->window, on_cursor);
  glfwSetMouseButtonCallback(self->window, on_mouse_button);
  glfwSetScrollCallback(self->window, on_scroll);
  glfwSetKeyCallback(self->window, on_key);
  glfwSetDropCallback(self->window, on_drop);
  glfwSetWindowRefreshCallback(self->window, on_damage);
  glfwSetFramebufferSizeCallback(self->window, on_resize);
}
