#include "target.h"

#include <stdlib.h>

#include <glad/gl.h>

unsigned texture_create(unsigned format, int width, int height) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  return texture;
}

bool target_reshape(target *self, unsigned format, int width, int height) {
  if (self->format == format && self->width == width && self->height == height) return true;
  target fresh = {0, texture_create(format, width, height), format, width, height};
  glGenFramebuffers(1, &fresh.framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, fresh.framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, fresh.texture, 0);
  if (glGetError() == GL_OUT_OF_MEMORY ||
      glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    target_release(&fresh);
    return false;
  }
  if (self->framebuffer) target_copy(self, fresh.framebuffer, 0, 0, width, height);
  target_release(self);
  *self = fresh;
  return true;
}

bool target_load(target *self, const unsigned char *pixels, int width, int height) {
  if (!target_reshape(self, GL_RGBA8, width, height)) return false;
  glBindTexture(GL_TEXTURE_2D, self->texture);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return true;
}

void target_release(target *self) {
  glDeleteFramebuffers(1, &self->framebuffer);
  glDeleteTextures(1, &self->texture);
  *self = (target){0};
}

void target_copy(const target *self, unsigned framebuffer, int left, int top, int right,
                 int bottom) {
  bool same_size = right - left == self->width && abs(bottom - top) == self->height;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  glBlitFramebuffer(0, 0, self->width, self->height, left, top, right, bottom, GL_COLOR_BUFFER_BIT,
                    same_size ? GL_NEAREST : GL_LINEAR);
}
