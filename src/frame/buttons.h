// The buttons whose name is not the character on them, each with its GLFW constant.
#pragma once

// clang-format off
#define NAMED_KEYS(KEY)                                                                            \
  KEY(SPACE, "space") KEY(ENTER, "enter") KEY(KP_ENTER, "enter") KEY(ESCAPE, "escape")             \
  KEY(TAB, "tab") KEY(BACKSPACE, "backspace") KEY(DELETE, "delete") KEY(INSERT, "insert")          \
  KEY(LEFT, "left") KEY(RIGHT, "right") KEY(UP, "up") KEY(DOWN, "down")                            \
  KEY(HOME, "home") KEY(END, "end") KEY(PAGE_UP, "page_up") KEY(PAGE_DOWN, "page_down")            \
  KEY(LEFT_SHIFT, "shift") KEY(RIGHT_SHIFT, "shift") KEY(LEFT_ALT, "alt") KEY(RIGHT_ALT, "alt")

#define MOUSE_BUTTONS(BUTTON)                                                                      \
  BUTTON(LEFT, "mouse_left") BUTTON(RIGHT, "mouse_right") BUTTON(MIDDLE, "mouse_middle")
// clang-format on

// A turn of the wheel is a press and a release.
#define WHEEL_UP "wheel_up"
#define WHEEL_DOWN "wheel_down"
