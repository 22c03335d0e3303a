#include "keys.h"

#include "buttons.h"

#include <GLFW/glfw3.h>
#include <stdbool.h>
#include <stddef.h>

const char *key_name(int key) {
#define KEY(constant, name) [GLFW_KEY_##constant] = (name),
  static const char *const named[GLFW_KEY_LAST + 1] = {NAMED_KEYS(KEY)};
  static char character[2];
  if (key < 0 || key > GLFW_KEY_LAST) return NULL;
  if (named[key]) return named[key];
  const char *printed = glfwGetKeyName(key, 0);
  // Digits, and letters on a keyboard that is not Latin, go by position: "r" should work anywhere.
  bool is_letter = key >= GLFW_KEY_A && key <= GLFW_KEY_Z;
  bool is_digit = key >= GLFW_KEY_0 && key <= GLFW_KEY_9;
  if (!is_digit && !(is_letter && (!printed || printed[1]))) return printed;
  character[0] = (char)(is_digit ? key : key - GLFW_KEY_A + 'a');
  return character;
}

const char *mouse_button_name(int button) {
#define BUTTON(constant, name) [GLFW_MOUSE_BUTTON_##constant] = (name),
  static const char *const named[GLFW_MOUSE_BUTTON_LAST + 1] = {MOUSE_BUTTONS(BUTTON)};
  return button >= 0 && button <= GLFW_MOUSE_BUTTON_LAST ? named[button] : NULL;
}
