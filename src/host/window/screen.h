// What differs between screens, and between X11 and Wayland.
#pragma once

#include <GLFW/glfw3.h>
#include <stdbool.h>

// Starts GLFW. Returns false if there is no display.
bool screen_open(void);

// Refreshes a second, on the slowest screen: the window may be on any.
int screen_rate(void);

// Chooses whether the current context's swaps wait for a refresh.
void screen_pace_swaps(void);

// The most that a window's inside can have, in its own units, or zeros if that is not known.
void screen_room(int *width, int *height);
