#include "screen.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_RATE = 60, WAYLAND_TRIM = 80 }; // the latter for a title bar and a desktop's panel

static bool has_compositor(void) {
  return getenv("WAYLAND_DISPLAY");
}

// GLFW 3.4 would try Wayland first, whose library complains where there is none.
bool screen_open(void) {
#ifdef GLFW_PLATFORM_X11
  if (!has_compositor() && glfwPlatformSupported(GLFW_PLATFORM_X11)) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
#endif
  return glfwInit();
}

int screen_rate(void) {
  int count = 0, slowest = 0;
  GLFWmonitor **monitors = glfwGetMonitors(&count);
  for (int i = 0; i < count; i++) {
    const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
    int rate = mode ? mode->refreshRate : 0;
    if (rate > 0 && (!slowest || rate < slowest)) slowest = rate;
  }
  return slowest ? slowest : USUAL_RATE;
}

// A Wayland compositor never tears, and gives a hidden window no refreshes: a swap that waited for
// one would hang, or through XWayland take a second.
void screen_pace_swaps(void) {
  glfwSwapInterval(has_compositor() ? 0 : 1);
}

static bool is_wayland(void) {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  return strstr(glfwGetVersionString(), "Wayland"); // before 3.4, a build is for one of them
#endif
}

// On Wayland the work area is the whole screen, in pixels.
void screen_room(int *width, int *height) {
  GLFWmonitor *monitor = glfwGetPrimaryMonitor();
  *width = *height = 0;
  if (monitor) glfwGetMonitorWorkarea(monitor, NULL, NULL, width, height);
  if (!monitor || !is_wayland()) return;
  float scale = 1;
  glfwGetMonitorContentScale(monitor, &scale, NULL);
  *width = (int)((float)*width / scale);
  *height = (int)((float)*height / scale) - WAYLAND_TRIM;
}
