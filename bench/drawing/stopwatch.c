// Preloaded into Moonpool or LÖVE, it times the frames that reach the window. Each frame shows its
// number in the colour of its top left corner. Prints milliseconds a frame, or fails on a gap.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <GLFW/glfw3.h>

enum { WARM_UP = 5, UNPACED_RATE = 1000 };

void SDL_GL_SwapWindow(void *window);

static double milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void note_frame(int window_height) {
  static int first, last;
  static double start;
  unsigned char mark[4] = {0};
  glReadPixels(2, window_height - 3, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, mark);
  int frame = mark[2] == 255 ? mark[0] * 256 + mark[1] : 0;
  if (frame <= last) return;
  if (last >= WARM_UP && frame != last + 1) {
    fprintf(stderr, "frame %d was not shown\n", last + 1);
    _Exit(1);
  }
  if (last < WARM_UP) start = milliseconds(), first = frame;
  last = frame;
  const char *wanted = getenv("FRAMES");
  if (!wanted || frame - first < strtol(wanted, NULL, 10)) return;
  printf("%f\n", (milliseconds() - start) / (frame - first));
  _Exit(fflush(stdout));
}

void glfwSwapBuffers(GLFWwindow *window) {
  int height = 0;
  glfwGetFramebufferSize(window, NULL, &height);
  note_frame(height);
  ((void (*)(GLFWwindow *))dlsym(RTLD_NEXT, __func__))(window);
}

void SDL_GL_SwapWindow(void *window) {
  int height = 0;
  ((void (*)(void *, int *, int *))dlsym(RTLD_NEXT, "SDL_GL_GetDrawableSize"))(window, NULL,
                                                                               &height);
  note_frame(height);
  ((void (*)(void *))dlsym(RTLD_NEXT, __func__))(window);
}

// Moonpool shows no more frames than the screen does, so this is its way to turn vsync off.
const GLFWvidmode *glfwGetVideoMode(GLFWmonitor *monitor) {
  static GLFWvidmode mode;
  mode = *((const GLFWvidmode *(*)(GLFWmonitor *))dlsym(RTLD_NEXT, __func__))(monitor);
  mode.refreshRate = UNPACED_RATE;
  return &mode;
}
