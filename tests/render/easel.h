// What the renderer's tests share: an offscreen renderer, a list to fill, and the pixels read back.
#pragma once

#include "renderer.h"
#include "unit.h"

enum { WIDTH = 200, HEIGHT = 150 };
#define BLACK 0xff000000U
#define WHITE 0xffffffffU
#define RED 0xff0000ffU
#define GREEN 0xff00ff00U
#define BLUE 0xffff0000U
#define HALF_WHITE 0x80ffffffU

typedef struct easel_state {
  renderer *renderer;
  draw_writer list;
  draw_frame frame; // WIDTH by HEIGHT, black, with no trails
  camera view;
  int width, height; // in device pixels
  int draw_calls;    // of the last paint
} easel_state;

// The pixels that are not black: their summed red, in whole pixels, its centre, and their bounds.
typedef struct ink {
  double area, x, y;
  int left, top, right, bottom, brightest;
} ink;

extern easel_state easel;

// For cmocka: a context for the group, and a fresh renderer for each test.
int easel_open(void **state);
int easel_close(void **state);
int easel_set_up(void **state);
int easel_tear_down(void **state);
#define EASEL_TEST(name) cmocka_unit_test_setup_teardown(name, easel_set_up, easel_tear_down)

// Replaces the renderer with one that takes the driver for a graphics card.
void easel_pose_as_hardware(void);

// Replaces the renderer with one whose driver is given a stray word in each shader.
void easel_spoil_shaders(void);

void add_items(draw_command command, const void *items, size_t size);
void add_disc(float x, float y, float radius, uint32_t color);
void add_ring(float x, float y, float radius, float width, uint32_t color);
void add_line(draw_point from, draw_point to, float width, uint32_t color);
void add_points(draw_kind kind, const draw_point *points, size_t count, float width,
                uint32_t color);
void add_box(float left, float top, float right, float bottom, uint32_t color);
void add_text(draw_kind kind, const char *text, float x, float y, float size);

draw_reader take_list(void);
// Both paint and empty the list. The first returns any complaint; the second reads the picture.
const char *try_paint(void);
ink paint(void);

// Shows the picture in a stand-in window, under the list as an overlay, and reads the window.
ink show(int width, int height, pixel_box box, uint32_t margin_color, float overlay_scale);

uint32_t pixel(int x, int y);
// A copy of the pixels, for test_free; and the largest difference of a channel from such a copy.
uint32_t *copy_pixels(void);
int difference_from(const uint32_t *pixels);
