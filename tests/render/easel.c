#include "easel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <glad/gl.h>

#include "offscreen.h"

enum { LIST_BYTES = 16 << 20, LARGEST_SIDE = 1024 };

easel_state easel;
static offscreen *context;
static GLuint window;
static uint32_t list_memory[LIST_BYTES / 4], picture[LARGEST_SIDE * LARGEST_SIDE];
static int picture_width, picture_height;
static PFNGLDRAWARRAYSINSTANCEDPROC driver_draw;
static PFNGLGETSTRINGPROC driver_string;

int easel_open(__attribute__((unused)) void **state) {
  const char *error = NULL;
  context = offscreen_create(&error);
  if (!context) fprintf(stderr, "%s\n", error);
  if (!context || !gladLoadGL(offscreen_load)) return -1;
  driver_draw = glDrawArraysInstanced;
  driver_string = glGetString;
  GLuint storage = 0;
  glGenRenderbuffers(1, &storage);
  glBindRenderbuffer(GL_RENDERBUFFER, storage);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, LARGEST_SIDE, LARGEST_SIDE);
  glGenFramebuffers(1, &window);
  glBindFramebuffer(GL_FRAMEBUFFER, window);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage);
  return 0;
}

int easel_close(__attribute__((unused)) void **state) {
  offscreen_destroy(context);
  return 0;
}

static void count_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances) {
  easel.draw_calls++;
  driver_draw(mode, first, count, instances);
}

static const GLubyte *name_a_card(GLenum name) {
  return name == GL_RENDERER ? (const GLubyte *)"A graphics card" : driver_string(name);
}

static renderer_function load(const char *name) {
  bool draws = strcmp(name, "glDrawArraysInstanced") == 0;
  return draws ? (renderer_function)count_draw : offscreen_load(name);
}

static renderer_function load_as_hardware(const char *name) {
  return strcmp(name, "glGetString") == 0 ? (renderer_function)name_a_card : load(name);
}

static void give_stray_word(GLuint shader, GLsizei count, const GLchar *const *parts,
                            const GLint *lengths) {
  (void)count, (void)lengths;
  const GLchar *spoilt[] = {parts[0], "float x = stray_word;"};
  ((PFNGLSHADERSOURCEPROC)offscreen_load("glShaderSource"))(shader, 2, spoilt, NULL);
}

static renderer_function load_spoiling(const char *name) {
  return strcmp(name, "glShaderSource") == 0 ? (renderer_function)give_stray_word : load(name);
}

static void replace_renderer(renderer_loader loader) {
  renderer_destroy(easel.renderer);
  glBindFramebuffer(GL_FRAMEBUFFER, window);
  const char *error = NULL;
  easel.renderer = renderer_create(loader, &error);
  assert_non_null(easel.renderer);
}

int easel_set_up(__attribute__((unused)) void **state) {
  easel = (easel_state){.list = {(unsigned char *)list_memory, LIST_BYTES, 0, NULL},
                        .frame = {WIDTH, HEIGHT, BLACK, 1, {0}},
                        .view = {1, {0, 0}},
                        .width = WIDTH,
                        .height = HEIGHT};
  replace_renderer(load);
  return 0;
}

int easel_tear_down(__attribute__((unused)) void **state) {
  renderer_destroy(easel.renderer);
  return glGetError() == GL_NO_ERROR ? 0 : -1;
}

void easel_pose_as_hardware(void) {
  replace_renderer(load_as_hardware);
}

void easel_spoil_shaders(void) {
  replace_renderer(load_spoiling);
}

void add_items(draw_command command, const void *items, size_t size) {
  void *room = draw_list_add(&easel.list, command);
  assert_non_null(room);
  memcpy(room, items, size);
}

void add_disc(float x, float y, float radius, uint32_t color) {
  draw_disc disc = {{x, y}, radius, color};
  add_items((draw_command){.kind = DRAW_DISCS, .count = 1}, &disc, sizeof disc);
}

void add_ring(float x, float y, float radius, float width, uint32_t color) {
  draw_disc ring = {{x, y}, radius, color};
  add_items((draw_command){.kind = DRAW_RINGS, .count = 1, .size = width}, &ring, sizeof ring);
}

void add_line(draw_point from, draw_point to, float width, uint32_t color) {
  draw_line line = {from, to, color};
  add_items((draw_command){.kind = DRAW_LINES, .count = 1, .size = width}, &line, sizeof line);
}

void add_points(draw_kind kind, const draw_point *points, size_t count, float width,
                uint32_t color) {
  add_items((draw_command){kind, count, color, width, {0, 0}}, points, count * sizeof *points);
}

void add_box(float left, float top, float right, float bottom, uint32_t color) {
  draw_point corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
  add_points(DRAW_POLYGON, corners, 4, 0, color);
}

void add_text(draw_kind kind, const char *text, float x, float y, float size) {
  add_items((draw_command){kind, strlen(text), WHITE, size, {x, y}}, text, strlen(text));
}

draw_reader take_list(void) {
  draw_reader list = {easel.list.bytes, easel.list.length};
  easel.list.length = 0;
  easel.list.last = NULL;
  return list;
}

static ink measure(void) {
  ink sum = {.left = picture_width, .top = picture_height};
  for (int y = 0; y < picture_height; y++) {
    for (int x = 0; x < picture_width; x++) {
      if (pixel(x, y) == BLACK) continue;
      assert_int_equal(pixel(x, y) >> 24, 255);
      int red = (int)(pixel(x, y) & 255);
      sum.area += red / 255.0;
      sum.x += red / 255.0 * (x + 0.5);
      sum.y += red / 255.0 * (y + 0.5);
      if (x < sum.left) sum.left = x;
      if (y < sum.top) sum.top = y;
      if (x >= sum.right) sum.right = x + 1;
      sum.bottom = y + 1;
      if (red > sum.brightest) sum.brightest = red;
    }
  }
  sum.x /= sum.area;
  sum.y /= sum.area;
  return sum;
}

const char *try_paint(void) {
  easel.frame.list = take_list();
  easel.draw_calls = 0;
  return renderer_paint(easel.renderer, &easel.frame, easel.view, easel.width, easel.height);
}

ink paint(void) {
  const char *problem = try_paint();
  if (problem) fail_msg("%s", problem);
  picture_width = easel.width;
  picture_height = easel.height;
  renderer_read(easel.renderer, (unsigned char *)picture);
  return measure();
}

ink show(int width, int height, pixel_box box, uint32_t margin_color, float overlay_scale) {
  renderer_show(easel.renderer, width, height, box, margin_color);
  renderer_overlay(easel.renderer, take_list(), width, height, overlay_scale);
  picture_width = width;
  picture_height = height;
  glBindFramebuffer(GL_FRAMEBUFFER, window);
  for (int y = 0; y < height; y++) {
    glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, picture + y * width);
  }
  return measure();
}

uint32_t pixel(int x, int y) {
  return picture[y * picture_width + x];
}

uint32_t *copy_pixels(void) {
  size_t size = sizeof *picture * picture_width * picture_height;
  return memcpy(test_malloc(size), picture, size);
}

int difference_from(const uint32_t *pixels) {
  const unsigned char *ours = (unsigned char *)picture, *theirs = (const unsigned char *)pixels;
  int largest = 0;
  for (int i = 0; i < 4 * picture_width * picture_height; i++) {
    if (abs(ours[i] - theirs[i]) > largest) largest = abs(ours[i] - theirs[i]);
  }
  return largest;
}
