// Each shape is one instance of a quad, and the fragment shader works out how much of its pixel the
// shape covers.
#include "batch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <glad/gl.h>

#include "blend.h"
#include "program.h"
#include "target.h"

enum { SHAPE_CAPACITY = 16384, TILE_ROWS = 512 };
// Laying a layer on costs about as much as one quad for this many of its pixels. It gains little on
// shapes whose mean area is larger than a crowd's.
enum { PIXELS_A_QUAD = 1000, CROWD_AREA = 2048, LARGEST_LAYER = 4096 * 4096 };

// Masks are packed left to right on shelves, each as high as its tallest mask.
typedef struct shelves {
  int first_row, end_row; // this part of the atlas
  int x, top, bottom;     // the open shelf
  int uploaded_to;        // the texture has all rows before this one
  bool changed;
  uint64_t generation;
} shelves;

struct batch {
  GLuint program, vertex_array, buffer, texture;
  GLint viewport_uniform, direction_uniform;
  char refusal[PROGRAM_LOG_SIZE + 128]; // of the program, by the driver
  bool is_software;
  surface surface;
  double allowance; // of pixels left to paint
  shelves parts[ATLAS_PART_COUNT];
  layer sheet;
  bool is_layered;             // shapes go to the sheet, and none waits in `shapes`
  double added, area_of_added; // since the last batch_flush
  int count;
  quad shapes[SHAPE_CAPACITY];
  unsigned char atlas[ATLAS_HEIGHT + 1][ATLAS_WIDTH];
};

static const char vertex_source[] =
    "uniform vec4 viewport;\n"   // the top left in window coordinates, and the size
    "uniform float direction;\n" // of down, in window coordinates
    "layout(location = 0) in vec4 pose;\n"
    "layout(location = 1) in vec4 extent;\n"
    "layout(location = 2) in float kind;\n"
    "layout(location = 3) in vec4 color;\n"
    "flat out vec4 shape_pose, shape_extent, shape_color;\n"
    "flat out float shape_kind;\n"
    "void main() {\n"
    "  vec2 axis = pose.zw;\n"
    "  float fringe = kind == 2.0 ? 0.0 : 0.5 * (abs(axis.x) + abs(axis.y));\n"
    "  vec2 corner = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (extent.xy + "
    "fringe);\n"
    "  vec2 pixel = pose.xy + corner.x * axis + corner.y * vec2(-axis.y, axis.x);\n"
    "  gl_Position = vec4((pixel / viewport.zw * 2.0 - 1.0) * vec2(1.0, direction), 0.0, 1.0);\n"
    "  shape_pose = pose;\n"
    "  shape_extent = extent;\n"
    "  shape_color = vec4(color.rgb * color.a, color.a);\n"
    "  shape_kind = kind;\n"
    "}\n";

static const char fragment_source[] =
    "uniform vec4 viewport;\n"
    "uniform float direction;\n"
    "uniform sampler2D atlas;\n"
    "flat in vec4 shape_pose, shape_extent, shape_color;\n"
    "flat in float shape_kind;\n"
    "out vec4 result;\n"
    // The exact share of a pixel between two parallel edges, at these distances along `normal`.
    "float between(vec2 edges, vec2 normal) {\n"
    "  float wide = max(abs(normal.x), abs(normal.y));\n"
    "  float narrow = max(min(abs(normal.x), abs(normal.y)), 1e-4);\n"
    "  vec2 depth = clamp(0.5 * (wide + narrow) - abs(edges), 0.0, 1.0);\n"
    "  vec2 corner = min(depth, narrow);\n"
    "  vec2 beyond = (corner * corner * (0.5 / narrow) + depth - corner) / wide;\n"
    "  vec2 before = mix(beyond, 1.0 - beyond, greaterThan(edges, vec2(0.0)));\n"
    "  return before.y - before.x;\n"
    "}\n"
    "void main() {\n"
    "  vec2 pixel = (gl_FragCoord.xy - viewport.xy) * vec2(1.0, direction);\n"
    "  vec2 offset = pixel - shape_pose.xy, axis = shape_pose.zw, half_size = shape_extent.xy;\n"
    "  float along = dot(offset, axis), coverage;\n"
    "  if (shape_kind == 2.0) {\n"
    "    coverage = texelFetch(atlas, ivec2(pixel + shape_extent.zw), 0).r;\n"
    "  } else {\n"
    "    bool is_round = shape_kind == 1.0;\n"
    "    vec2 away = offset - axis * (is_round ? clamp(along, -shape_extent.w, shape_extent.w)\n"
    "                                          : along);\n"
    "    float gap = length(away);\n"
    "    vec2 edges = vec2(is_round ? shape_extent.z : -half_size.y, half_size.y) - gap;\n"
    "    coverage = between(edges, is_round && gap > 1e-2 ? away / gap : axis);\n"
    "    float overlap = min(half_size.x - along, 0.5) + min(half_size.x + along, 0.5);\n"
    "    coverage *= is_round ? 1.0 : max(overlap, 0.0);\n"
    "  }\n"
    "  result = shape_color * coverage;\n"
    "}\n";

static void empty_part(shelves *part) {
  part->x = 0;
  part->top = part->bottom = part->uploaded_to = part->first_row;
  part->generation++;
}

static void add_attribute(GLuint index, GLint count, GLenum type, size_t offset) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, count, type, type != GL_FLOAT, sizeof(quad), (void *)offset);
  glVertexAttribDivisor(index, 1);
}

batch *batch_create(void) {
  batch *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  self->parts[ATLAS_TILES].end_row = self->parts[ATLAS_GLYPHS].first_row = TILE_ROWS;
  self->parts[ATLAS_GLYPHS].end_row = ATLAS_HEIGHT;
  for (int i = 0; i < ATLAS_PART_COUNT; i++) {
    empty_part(&self->parts[i]);
  }
  const char *driver = (const char *)glGetString(GL_RENDERER);
  self->is_software = strstr(driver, "llvmpipe") || strstr(driver, "softpipe");
  self->texture = texture_create(GL_R8, ATLAS_WIDTH, ATLAS_HEIGHT);
  glGenVertexArrays(1, &self->vertex_array);
  glBindVertexArray(self->vertex_array);
  glGenBuffers(1, &self->buffer);
  glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
  add_attribute(0, 4, GL_FLOAT, offsetof(quad, centre));
  add_attribute(1, 4, GL_FLOAT, offsetof(quad, half_size));
  add_attribute(2, 1, GL_FLOAT, offsetof(quad, kind));
  add_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(quad, color));
  return self;
}

void batch_destroy(batch *self) {
  if (!self) return;
  layer_release(&self->sheet);
  glDeleteProgram(self->program);
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteBuffers(1, &self->buffer);
  glDeleteTextures(1, &self->texture);
  free(self);
}

// The surface stays opaque.
static void set_blending(GLenum source, GLenum destination) {
  glBlendFuncSeparate(source, destination, GL_ZERO, GL_ONE);
}

static void compile(batch *self) {
  char log[PROGRAM_LOG_SIZE] = "";
  self->program = program_create(vertex_source, fragment_source, log);
  if (self->program) {
    self->viewport_uniform = glGetUniformLocation(self->program, "viewport");
    self->direction_uniform = glGetUniformLocation(self->program, "direction");
  } else {
    snprintf(self->refusal, sizeof self->refusal, "%.80s cannot compile the shaders: %s",
             (const char *)glGetString(GL_RENDERER), log);
  }
}

const char *batch_begin(batch *self, surface where) {
  if (!self->program && !*self->refusal) compile(self);
  if (!self->program) return self->refusal;
  self->surface = where;
  empty_part(&self->parts[ATLAS_TILES]); // so that it fills at the same place in equal frames
  // A scene chooses its own size, so the size must not buy it unlimited time.
  double area = greater((double)where.width * where.height, 65536);
  self->allowance = lesser(RENDERER_OVERDRAW_LIMIT * area, RENDERER_GIGAPIXEL_LIMIT * 1e9);
  glViewport(where.left, where.bottom, where.width, where.height);
  glEnable(GL_BLEND);
  set_blending(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glUseProgram(self->program);
  int top = where.is_window ? where.bottom + where.height : where.bottom;
  glUniform4f(self->viewport_uniform, where.left, top, where.width, where.height);
  glUniform1f(self->direction_uniform, where.is_window ? -1 : 1);
  return NULL;
}

static void upload_part(const batch *self, shelves *part) {
  if (!part->changed) return;
  int first = part->uploaded_to;
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, ATLAS_WIDTH, part->bottom - first, GL_RED,
                  GL_UNSIGNED_BYTE, self->atlas[first]);
  part->uploaded_to = part->top;
  part->changed = false;
}

static void draw_quads(batch *self) {
  if (self->count == 0) return;
  glUseProgram(self->program);
  glBindTexture(GL_TEXTURE_2D, self->texture);
  for (int i = 0; i < ATLAS_PART_COUNT; i++) {
    upload_part(self, &self->parts[i]);
  }
  glBindVertexArray(self->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
  glBufferData(GL_ARRAY_BUFFER, self->count * sizeof(quad), self->shapes, GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, self->count);
  self->count = 0;
}

void batch_flush(batch *self) {
  draw_quads(self);
  if (self->is_layered) layer_lay(&self->sheet, self->surface.picture);
  self->is_layered = false;
  self->added = self->area_of_added = 0;
}

// Turns to the layer, with the shapes that wait, once they and those coming are a crowd.
static bool uses_layer(batch *self, size_t coming) {
  if (self->is_layered) return true;
  surface where = self->surface;
  double area = (double)where.width * where.height, count = self->added + (double)coming;
  if (!self->is_software || !where.picture || area > LARGEST_LAYER || count < 2 ||
      count * PIXELS_A_QUAD <= area || self->area_of_added > count * CROWD_AREA ||
      !layer_prepare(&self->sheet, where.width, where.height)) {
    return false;
  }
  for (int i = 0; i < self->count; i++) {
    blend_shape(&self->sheet, &self->shapes[i], (const unsigned char *)self->atlas);
  }
  self->count = 0;
  return self->is_layered = true;
}

bounds batch_bounds(const batch *self) {
  return (bounds){{0, 0}, {self->surface.width, self->surface.height}};
}

bool batch_is_software(const batch *self) {
  return self->is_software;
}

bool batch_spend(batch *self, double pixels) {
  self->allowance -= pixels;
  return self->allowance >= 0;
}

static void add(batch *self, int kind, point centre, point axis, point half_size, point detail,
                uint32_t color) {
  double area = (2 * half_size.x + 1) * (2 * half_size.y + 1);
  area = lesser(area, (double)self->surface.width * self->surface.height);
  if (!batch_spend(self, area)) return;
  quad item = {{centre.x, centre.y},
               {axis.x, axis.y},
               {half_size.x, half_size.y},
               {detail.x, detail.y},
               kind,
               color};
  self->added++;
  self->area_of_added += area;
  if (uses_layer(self, 0)) {
    blend_shape(&self->sheet, &item, (const unsigned char *)self->atlas);
    return;
  }
  self->shapes[self->count++] = item;
  if (self->count == SHAPE_CAPACITY) draw_quads(self);
}

size_t batch_try_discs(batch *self, const draw_disc *discs, size_t count, placement where,
                       double largest_radius) {
  float largest = (float)lesser(largest_radius, BLEND_RADIUS_LIMIT);
  if (discs->radius * where.scale.x > largest || !uses_layer(self, count)) return 0;
  return blend_discs(&self->sheet, discs, count, where, largest, &self->allowance);
}

bool batch_try_polygon(batch *self, const point *corners, size_t count, bounds extent,
                       uint32_t color) {
  point size = minus(extent.high, extent.low);
  if (!self->is_layered || count > BLEND_CORNER_LIMIT ||
      greater(size.x, size.y) > BLEND_POLYGON_SIDE_LIMIT) {
    return false;
  }
  if (overlaps(extent, batch_bounds(self)) && batch_spend(self, (size.x + 1) * (size.y + 1))) {
    blend_polygon(&self->sheet, corners, (int)count, extent, color);
  }
  return true;
}

void batch_add_box(batch *self, bounds box, uint32_t color) {
  bounds window = batch_bounds(self);
  if (!overlaps(box, window)) return;
  point low = nearest_inside(window, box.low);
  point half_size = times(minus(nearest_inside(window, box.high), low), 0.5);
  batch_add_bar(self, plus(low, half_size), (point){1, 0}, half_size, color);
}

void batch_add_bar(batch *self, point centre, point axis, point half_size, uint32_t color) {
  add(self, SHAPE_BAR, centre, axis, half_size, (point){0, 0}, color);
}

void batch_add_round(batch *self, point centre, point axis, double half_length, double inner,
                     double outer, uint32_t color) {
  add(self, SHAPE_ROUND, centre, axis, (point){half_length + outer, outer},
      (point){inner, half_length}, color);
}

void batch_add_mask(batch *self, int left, int top, mask source, uint32_t color) {
  point half_size = {source.width / 2.0, source.height / 2.0};
  add(self, SHAPE_MASK, plus((point){left, top}, half_size), (point){1, 0}, half_size,
      (point){source.x - left, source.y - top}, color);
}

// The share is the blend colour's, because a colour's alpha has too few steps for a slow fade.
void batch_cover(batch *self, uint32_t color, float share) {
  batch_flush(self);
  glBlendColor(0, 0, 0, share);
  set_blending(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  batch_add_box(self, batch_bounds(self), color | 0xff000000);
  batch_flush(self);
  set_blending(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

mask batch_store_mask(batch *self, atlas_part which, const unsigned char *rows, int stride,
                      int width, int height) {
  shelves *part = &self->parts[which];
  if (part->x + width > ATLAS_WIDTH) {
    part->x = 0;
    part->top = part->bottom;
  }
  if (part->top + height > part->end_row) {
    draw_quads(self);
    empty_part(part);
  }
  mask stored = {part->x, part->top, width, height};
  for (int y = 0; y < height; y++) {
    memcpy(&self->atlas[stored.y + y][stored.x], rows + y * stride, width);
  }
  part->x += width;
  if (part->bottom < part->top + height) part->bottom = part->top + height;
  part->changed = true;
  return stored;
}

uint64_t batch_generation(const batch *self, atlas_part part) {
  return self->parts[part].generation;
}
