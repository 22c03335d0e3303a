#include "swarm.h"

#include <stdlib.h>
#include <string.h>

#include <glad/gl.h>

#include "program.h"
#include "target.h"

// Drawing the layer costs about as much as one quad for this many of its pixels.
enum { PIXELS_A_QUAD = 200, LARGEST_LAYER = 4096 * 4096 };
// Tiny discs write to the border around the layer without being clipped.
enum { BORDER = 4, LOOK_AHEAD = 12 };

typedef float floats __attribute__((vector_size(16)));
typedef int32_t integers __attribute__((vector_size(16)));

struct swarm {
  batch *output;
  GLuint program, vertex_array, texture;
  int width, height, stride;
  floats *memory;
  floats *layer; // its top left pixel; premultiplied RGBA, all 0 between runs
};

static const char vertex_source[] = "out vec2 place;\n"
                                    "void main() {\n"
                                    "  place = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                    "  gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);\n"
                                    "}\n";

static const char fragment_source[] = "uniform sampler2D layer;\n"
                                      "in vec2 place;\n"
                                      "out vec4 result;\n"
                                      "void main() { result = texture(layer, place); }\n";

swarm *swarm_create(batch *output) {
  swarm *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  self->output = output;
  glGenVertexArrays(1, &self->vertex_array);
  return self;
}

void swarm_destroy(swarm *self) {
  if (!self) return;
  glDeleteProgram(self->program);
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteTextures(1, &self->texture);
  free(self->memory);
  free(self);
}

bool swarm_suits(const swarm *self, size_t count) {
  point size = batch_bounds(self->output).high;
  double area = size.x * size.y;
  return batch_is_software(self->output) && area <= LARGEST_LAYER &&
         (double)count * PIXELS_A_QUAD > area;
}

static bool prepare(swarm *self) {
  if (!self->program) self->program = program_create(vertex_source, fragment_source);
  point size = batch_bounds(self->output).high;
  if (!self->memory || self->width != size.x || self->height != size.y) {
    self->width = (int)size.x;
    self->height = (int)size.y;
    self->stride = self->width + 2 * BORDER;
    free(self->memory);
    self->memory = calloc((size_t)self->stride * (self->height + 2 * BORDER), sizeof(floats));
    if (!self->memory) return false;
    self->layer = self->memory + BORDER * self->stride + BORDER;
    glDeleteTextures(1, &self->texture);
    self->texture = texture_create(GL_RGBA32F, self->width, self->height);
  }
  return self->program != 0;
}

static floats chosen(integers condition, floats if_true, floats if_false) {
  return (floats)(((integers)if_true & condition) | ((integers)if_false & ~condition));
}

static floats least(floats a, floats b) {
  return chosen(a < b, a, b);
}

static floats positive_part(floats value) {
  return (floats)((integers)value & (value > 0));
}

static floats absolute(floats value) {
  return (floats)((integers)value & INT32_MAX);
}

static floats saturated(floats value) {
  return least(positive_part(value), (floats){1, 1, 1, 1});
}

static floats opaque(uint32_t color) {
  const integers channels = {0xff, 0xff00, 0xff0000, 0};
  const floats units = {1.0F / 0xff, 1.0F / 0xff00, 1.0F / 0xff0000, 0}, alpha = {0, 0, 0, 1};
  return __builtin_convertvector(channels & (int32_t)color, floats) * units + alpha;
}

static void blend(floats *pixel, floats color, float share) {
  *pixel += (color - *pixel) * share;
}

// Inlined with a constant `side`, so that the loops unroll.
static inline void blend_square(floats *pixels, int stride, int side, floats color, floats across,
                                floats down) {
  for (int row = 0; row < side; row++) {
    floats shares = across * down[row];
    for (int column = 0; column < side; column++) {
      blend(pixels + row * stride + column, color, shares[column]);
    }
  }
}

// A disc under two pixels wide is painted as the square of its area, as the batch paints it.
static void blend_tiny(swarm *self, float x, float y, float radius, floats color, float alpha) {
  const floats ends = {1, 2, 3, 4};
  float side = (float)square_side(radius), left = x + BORDER - side / 2,
        top = y + BORDER - side / 2;
  int column = (int)left, row = (int)top;
  floats to_right = ends - (left - (float)column), to_bottom = ends - (top - (float)row);
  floats across = saturated(to_right) - saturated(to_right - side);
  floats down = (saturated(to_bottom) - saturated(to_bottom - side)) * alpha;
  floats *pixels = self->memory + row * self->stride + column;
  if (side > 1) {
    blend_square(pixels, self->stride, 3, color, across, down);
  } else {
    blend_square(pixels, self->stride, 2, color, across, down);
  }
}

// The share of each pixel that is inside a circle's tangent, given its distances from the centre.
// This is the batch's shader, with every length multiplied by the distance to save two divisions.
static floats inside_circle(floats across, floats down, float radius) {
  floats gap = across * across + down * down;
  for (int i = 0; i < 4; i++) {
    gap[i] = sqrtf(gap[i]);
  }
  floats edge = (radius - gap) * gap, narrow = least(across, down);
  floats depth = positive_part((across + down) * 0.5F - absolute(edge));
  floats corner = least(depth, narrow);
  floats beyond = corner * (depth - corner * 0.5F) / (across * down);
  return chosen(edge > 0, 1 - beyond, beyond);
}

static void blend_disc(swarm *self, float x, float y, float radius, floats color, float alpha) {
  const floats centres = {0.5F, 1.5F, 2.5F, 3.5F}, never_zero = {1e-4F, 1e-4F, 1e-4F, 1e-4F};
  int left = (int)greater(x - radius, 0), right = (int)lesser(x + radius + 1, self->width);
  int top = (int)greater(y - radius, 0), bottom = (int)lesser(y + radius + 1, self->height);
  for (int column = left; column < right; column += 4) {
    floats across = absolute(centres + ((float)column - x)) + never_zero;
    floats *pixels = self->layer + top * self->stride + column;
    for (int row = top; row < bottom; row++, pixels += self->stride) {
      floats down = fabsf((float)row + 0.5F - y) + never_zero;
      floats shares = inside_circle(across, down, radius) * alpha;
      for (int i = 0; i < 4; i++) {
        blend(pixels + i, color, shares[i]);
      }
    }
  }
}

static const floats *pixel_near(const swarm *self, point centre) {
  int x = (int)clamp(centre.x - 0.5, 0, self->width),
      y = (int)clamp(centre.y - 0.5, 0, self->height);
  return self->layer + y * self->stride + x;
}

static void blend_discs(swarm *self, const draw_disc *discs, size_t count, placement where) {
  bounds window = batch_bounds(self->output);
  for (size_t i = 0; i < count; i++) {
    // Discs come in no order of place, so their pixels are fetched while earlier ones are painted.
    if (i + LOOK_AHEAD < count) {
      const floats *coming = pixel_near(self, place(where, discs[i + LOOK_AHEAD].centre));
      for (int corner = 0; corner < 4; corner++) {
        __builtin_prefetch(coming + corner / 2 * self->stride + corner % 2, 1);
      }
    }
    draw_disc disc = discs[i];
    point centre = place(where, disc.centre);
    double radius = disc.radius * where.scale.x;
    if (!(radius > 1e-6 && radius <= SWARM_RADIUS_LIMIT)) continue;
    if (!overlaps(widened((bounds){centre, centre}, radius), window)) continue;
    floats color = opaque(disc.color);
    float alpha = (float)(disc.color >> 24) * (1 / 255.0F);
    if (radius < SMALLEST_ROUND_RADIUS) {
      blend_tiny(self, centre.x, centre.y, radius, color, alpha);
    } else if (batch_spend(self->output, 4 * radius * radius)) {
      blend_disc(self, centre.x, centre.y, tangent_radius(radius), color, alpha);
    }
  }
}

bool swarm_paint(swarm *self, const draw_disc *discs, size_t count, placement where) {
  if (!prepare(self)) return false;
  batch_flush(self->output);
  blend_discs(self, discs, count, where);
  glBindTexture(GL_TEXTURE_2D, self->texture);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, self->stride);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, self->width, self->height, GL_RGBA, GL_FLOAT,
                  self->layer);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glUseProgram(self->program);
  glBindVertexArray(self->vertex_array);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  glFlush(); // the driver's threads draw while the layer is cleared
  memset(self->memory, 0, (size_t)self->stride * (self->height + 2 * BORDER) * sizeof(floats));
  return true;
}
