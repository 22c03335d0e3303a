#include "gallery.h"

#include "keys.h"
#include "opening.h"
#include "saving.h"
#include "thumbnail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PAGE_COLOR 0xff15100dU

// In logical pixels.
#define MARGIN 24.0F
#define GAP 16.0F
#define HEADING 92.0F
#define LEAST_CARD 220.0F
#define WIDEST_PAGE 1700.0F
#define PADDING 6.0F
#define NAME_HEIGHT 28.0F
#define SUMMARY_SIZE 11.5F

enum { PAGE_BYTES = 1 << 18 };

typedef struct card {
  const embedded_file *scene;
  char *summary;
  target picture;
  area place; // of the picture; with no width when it is out of sight
} card;

struct gallery {
  LIST(card) cards;
  overlay page; // under the pictures
  int chosen;
  float offset;
  // Of the scene or the gallery, whichever is not shown.
  draw_point other_room;
  bool other_has_bar, other_has_side;
};

typedef struct grid {
  int columns;
  float left, card_width, card_height, picture_height, length;
} grid;

static gallery *create(renderer *painter) {
  gallery *self = allocate_zeroed(sizeof *self);
  *self = (gallery){.page = {painter, {allocate_zeroed(PAGE_BYTES), PAGE_BYTES}},
                    .other_room = {1100, 760},
                    .other_has_bar = true};
  for (const embedded_file *scene = embedded_scenes; scene->name; scene++) {
    int length;
    const char *summary = bundled_summary(scene, &length);
    list_push(self->cards,
              (card){scene, format("%.*s", length, summary), thumbnail_load(scene->name)});
  }
  return self;
}

void gallery_destroy(gallery *self) {
  if (!self) return;
  for (size_t i = 0; i < self->cards.count; i++) {
    free(self->cards.items[i].summary);
    target_release(&self->cards.items[i].picture);
  }
  free(self->cards.items), free(self->page.writer.bytes), free(self);
}

// The gallery and the scene each keep the window's size as they last had it.
static void change_places(app *self) {
  gallery *shelf = self->shelf;
  const gallery before = *shelf;
  shelf->other_room = self->room_size, self->room_size = before.other_room;
  shelf->other_has_bar = self->has_bar, self->has_bar = before.other_has_bar;
  shelf->other_has_side = self->has_side, self->has_side = before.other_has_side;
  self->browsing = !self->browsing;
  self->dirty = true;
}

void gallery_toggle(app *self) {
  if (self->browsing && !self->live) return;
  if (!self->shelf) self->shelf = create(self->picture.renderer);
  change_places(self);
  display_set_title(self, self->browsing ? "Moonpool" : self->shown.title);
  if (self->browsing || self->shown.width) layout_fit_window(self);
  layout_update(self);
  glfwShowWindow(self->window);
}

void gallery_leave(app *self) {
  if (self->browsing) change_places(self);
}

static float tallest_summary(gallery *self, float width) {
  float tallest = 0;
  for (size_t i = 0; i < self->cards.count; i++) {
    tallest = fmaxf(tallest, overlay_paragraph(&self->page, (area){0, 0, width, LEAST_CARD},
                                               SUMMARY_SIZE, 0, self->cards.items[i].summary));
  }
  return tallest;
}

static grid measure(gallery *self, area room) {
  float width = fmaxf(1, fminf(room.width - 2 * MARGIN, WIDEST_PAGE));
  grid lines = {(int)fmaxf(1, (width + GAP) / (LEAST_CARD + GAP)), (room.width - width) / 2};
  lines.card_width = fmaxf(8 * PADDING, (width + GAP) / (float)lines.columns - GAP);
  lines.picture_height = roundf((lines.card_width - 2 * PADDING) * THUMBNAIL_ASPECT);
  lines.card_height = lines.picture_height + NAME_HEIGHT + 2 * PADDING +
                      tallest_summary(self, lines.card_width - 4 * PADDING);
  float rows = ceilf((float)self->cards.count / (float)lines.columns);
  lines.length = HEADING + rows * (lines.card_height + GAP) - GAP + MARGIN;
  return lines;
}

static area card_box(const gallery *self, grid lines, int index) {
  int column = index % lines.columns, row = index / lines.columns;
  return (area){lines.left + (float)column * (lines.card_width + GAP),
                HEADING + (float)row * (lines.card_height + GAP) - self->offset, lines.card_width,
                lines.card_height};
}

static void draw_heading(widgets *controls, area box) {
  area_cut_top(&box, 18);
  widget_label(controls, area_cut_top(&box, 36), DRAW_TEXT_LEFT, 26, COLOR_TEXT, "Moonpool");
  widget_label(controls, area_cut_top(&box, 22), DRAW_TEXT_LEFT, 13, COLOR_FAINT,
               "Choose a scene to run it, or drop a .lua file on this window.");
}

static void run_card(app *self, int index, area box, float picture_height) {
  widgets *controls = &self->controls;
  card *entry = &self->shelf->cards.items[index];
  touch state = widget_touch(controls, widget_named("card", entry->scene->name), box, true);
  if (state.held) self->shelf->chosen = index;
  if (state.clicked) opening_ask_for_bundled(self, entry->scene);
  bool is_chosen = index == self->shelf->chosen;
  if (is_chosen) widget_fill(controls, area_inset(box, -2, -2), 10, COLOR_ACCENT);
  widget_fill(controls, box, 8, state.over ? COLOR_EDGE : COLOR_CHROME);
  area caption = area_inset(box, PADDING, PADDING);
  entry->place = area_cut_top(&caption, picture_height);
  caption = area_inset(caption, PADDING, 0);
  widget_label(controls, area_cut_top(&caption, NAME_HEIGHT), DRAW_TEXT_LEFT, 14.5F,
               is_chosen ? COLOR_ACCENT : COLOR_TEXT, entry->scene->name);
  caption.height += PADDING;
  overlay_paragraph(controls->ui, caption, SUMMARY_SIZE, COLOR_FAINT, entry->summary);
}

static void run_page(app *self, area room, grid lines) {
  gallery *shelf = self->shelf;
  shelf->page.writer.length = 0, shelf->page.writer.last = NULL;
  self->controls.ui = &shelf->page;
  draw_heading(&self->controls,
               (area){lines.left, -shelf->offset, room.width - 2 * lines.left, HEADING});
  for (int i = 0; i < (int)shelf->cards.count; i++) {
    area box = card_box(shelf, lines, i);
    shelf->cards.items[i].place.width = 0;
    if (box.y < room.height && box.y + box.height > 0) run_card(self, i, box, lines.picture_height);
  }
  self->controls.ui = &self->ui;
}

static void run_bar(app *self, area box) {
  widgets *controls = &self->controls;
  widget_fill(controls, box, 0, COLOR_CHROME);
  widget_fill(controls, (area){box.x, box.y, box.width, 1}, 0, COLOR_EDGE);
  box = area_inset(box, 12, 0);
  if (self->live &&
      widget_text_button(controls, widget_named("gallery", "back"), area_cut_left(&box, 170),
                         COLOR_ACCENT, "Back to the scene  (Esc)")) {
    gallery_toggle(self);
  }
  box = area_inset(box, 12, 0);
  char *tip = format("To edit a copy:  moonpool new mine.lua --from %s",
                     self->shelf->cards.items[self->shelf->chosen].scene->name);
  float width = widget_text_width(controls, TEXT_SIZE, tip) + GAP;
  if (box.width >= width + 400) {
    widget_label(controls, area_cut_right(&box, width), DRAW_TEXT_RIGHT, TEXT_SIZE, COLOR_FAINT,
                 tip);
  }
  free(tip);
  widget_label(controls, box, DRAW_TEXT_LEFT, TEXT_SIZE, COLOR_FAINT,
               "Arrows choose, Enter runs, and Ctrl+G comes back here.");
}

void gallery_run(app *self) {
  area room = self->parts.room;
  grid lines = measure(self->shelf, room);
  self->controls.clip = room;
  self->controls.wheel *= 2; // cards are much taller than a panel's rows
  widget_scroller(&self->controls, widget_named("gallery", "scroller"), room, lines.length,
                  &self->shelf->offset);
  run_page(self, room, lines);
  self->controls.clip = self->parts.bar;
  run_bar(self, self->parts.bar);
  opening_draw_refusal(self, room);
  saving_draw_sign(self, room);
  toast_draw(&self->notice, &self->controls, room);
}

void gallery_show(app *self) {
  const gallery *shelf = self->shelf;
  const layout *parts = &self->parts;
  renderer *painter = self->picture.renderer;
  float scale = parts->scale;
  renderer_wipe(painter, PAGE_COLOR);
  renderer_overlay(painter, (draw_reader){shelf->page.writer.bytes, shelf->page.writer.length},
                   parts->width, parts->height, scale);
  for (size_t i = 0; i < shelf->cards.count; i++) {
    const card *entry = &shelf->cards.items[i];
    area at = entry->place;
    if (at.width <= 0 || !entry->picture.framebuffer) continue;
    renderer_place(painter, &entry->picture, parts->height,
                   (pixel_box){(int)roundf(at.x * scale), (int)roundf(at.y * scale),
                               (int)roundf(at.width * scale), (int)roundf(at.height * scale)});
  }
}

// The next scene after the chosen one whose name starts with the key's letter, going round.
static int find_letter(const gallery *self, int key) {
  const char *letter = key_name(key);
  int count = (int)self->cards.count;
  for (int i = 1; letter && !letter[1] && i < count; i++) {
    int index = (self->chosen + i) % count;
    if (self->cards.items[index].scene->name[0] == *letter) return index;
  }
  return self->chosen;
}

// The card to which a key leads. Going down to a row that is too short ends at its last card.
static int follow_key(const gallery *self, grid lines, area room, int key) {
  int last = (int)self->cards.count - 1, at = self->chosen, columns = lines.columns;
  int rows = key == GLFW_KEY_UP || key == GLFW_KEY_DOWN
                 ? 1
                 : (int)fmaxf(1, room.height / (lines.card_height + GAP));
  int above = at / columns, below = last / columns - above;
  switch (key) {
  case GLFW_KEY_LEFT: return at - (at > 0);
  case GLFW_KEY_RIGHT: return at + (at < last);
  case GLFW_KEY_UP:
  case GLFW_KEY_PAGE_UP: return at - columns * (int)fmin(rows, above);
  case GLFW_KEY_DOWN:
  case GLFW_KEY_PAGE_DOWN: return (int)fmin(last, at + columns * fmin(rows, below));
  case GLFW_KEY_HOME: return 0;
  case GLFW_KEY_END: return last;
  default: return find_letter(self, key);
  }
}

static void scroll_to_chosen(gallery *self, grid lines, area room) {
  area box = card_box(self, lines, self->chosen);
  float above = self->chosen < lines.columns ? HEADING : GAP;
  float least = box.y + box.height + MARGIN - room.height;
  self->offset += fminf(fmaxf(fminf(0, box.y - above), least), box.y);
}

void gallery_take_key(app *self, int key) {
  gallery *shelf = self->shelf;
  layout_update(self);
  grid lines = measure(shelf, self->parts.room);
  int next = follow_key(shelf, lines, self->parts.room, key);
  if (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER || key == GLFW_KEY_SPACE) {
    opening_ask_for_bundled(self, shelf->cards.items[shelf->chosen].scene);
  } else if (key == GLFW_KEY_ESCAPE) {
    gallery_toggle(self);
  } else if (next != shelf->chosen || key == GLFW_KEY_HOME || key == GLFW_KEY_END) {
    shelf->chosen = next;
    scroll_to_chosen(shelf, lines, self->parts.room);
    self->dirty = true;
  }
}
