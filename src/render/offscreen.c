#include "offscreen.h"

#include <dlfcn.h>
#include <stdlib.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

struct offscreen {
  EGLDisplay display;
  EGLContext context;
};

// The library is never unloaded, as drivers leave threads and exit handlers behind.
static PFNEGLGETPROCADDRESSPROC find_function;

#define EGL(name) ((__typeof__(&(name)))offscreen_load(#name))

renderer_function offscreen_load(const char *name) {
  return find_function ? find_function(name) : NULL;
}

static bool load_library(void) {
  if (find_function) return true;
  // Mesa otherwise warns of each graphics card that it tries before it settles on one.
  setenv("EGL_LOG_LEVEL", "fatal", 0);
  void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library) find_function = (PFNEGLGETPROCADDRESSPROC)dlsym(library, "eglGetProcAddress");
  return find_function != NULL;
}

static bool open_context(offscreen *self) {
  static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                      3,
                                      EGL_CONTEXT_MINOR_VERSION,
                                      3,
                                      EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                      EGL_NONE};
  if (!EGL(eglGetPlatformDisplay)) return false;
  EGLDisplay display =
      EGL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  if (!display || !EGL(eglInitialize)(display, NULL, NULL)) return false;
  self->display = display;
  if (!EGL(eglBindAPI)(EGL_OPENGL_API)) return false;
  self->context = EGL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  return self->context &&
         EGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context);
}

offscreen *offscreen_create(const char **error) {
  if (!load_library()) {
    *error = "pictures without a window need libEGL.so.1; install EGL (libegl1 on Debian)";
    return NULL;
  }
  offscreen *self = calloc(1, sizeof *self);
  if (self && open_context(self)) return self;
  offscreen_destroy(self);
  *error = "EGL gives no OpenGL 3.3 context without a window; install Mesa's drivers "
           "(libegl-mesa0 and libgl1-mesa-dri on Debian)";
  return NULL;
}

void offscreen_destroy(offscreen *self) {
  if (!self) return;
  if (self->context) {
    EGL(eglMakeCurrent)(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    EGL(eglDestroyContext)(self->display, self->context);
  }
  // The display stays open: the whole process shares it, and closing it would unload the driver.
  free(self);
}
