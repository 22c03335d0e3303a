#include "spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 48 };

static bool alike(char a, char b) {
  return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

// How many letters must be added, dropped, changed or swapped with a neighbour to turn a into b.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  unsigned char edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (size_t i = 0; i <= a_length; i++) {
    for (size_t j = 0; j <= b_length; j++) {
      size_t fewest = i + j;
      if (i > 0 && j > 0) {
        fewest = smaller(edits[i - 1][j], edits[i][j - 1]) + 1;
        fewest = smaller(fewest, edits[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
      }
      if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
        fewest = smaller(fewest, edits[i - 2][j - 2] + 1);
      }
      edits[i][j] = fewest;
    }
  }
  return edits[a_length][b_length];
}

// What other engines and frameworks call things.
static const char *const translations[][2] = {
    {"position", "location"},
    {"pos", "location"},
    {"center", "location"},
    {"centre", "location"},
    {"x", "location"},
    {"y", "location"},
    {"speed", "velocity"},
    {"vel", "velocity"},
    {"size", "radius"},
    {"r", "radius"},
    {"width", "size"},
    {"height", "size"},
    {"static", "fixed"},
    {"bounce", "restitution"},
    {"elasticity", "restitution"},
    {"rotation", "angle"},
    {"drag", "drag_coefficient"},
    {"k", "stiffness"},
    {"from", "a"},
    {"to", "b"},
    {"color", "fill"},
    {"colour", "fill"},
    {"destroy", "remove"},
    {"update", "step"},
    {"return", "enter"},
    {"choice", "pick"},
    {"load", "init"},
    {"setup", "init"},
    {"initialize", "init"},
    {"__init__", "init"},
    {"render", "draw"},
    {"keypressed", "button_down"},
    {"mousepressed", "button_down"},
    {"keyreleased", "button_up"},
    {"mousereleased", "button_up"},
    {"on_collision", "on_hit"},
    {"on_collide", "on_hit"},
};

static const char *translation_of(const char *word, const char *const *names) {
  for (size_t i = 0; i < sizeof translations / sizeof *translations; i++) {
    if (strcasecmp(word, translations[i][0]) != 0) continue;
    for (const char *const *name = names; *name; name++) {
      if (strcmp(*name, translations[i][1]) == 0) return *name;
    }
  }
  return NULL;
}

// The name that the fewest edits reach, if they are few or, where `parts_count`, if one word holds
// the other, as "magnitude" does "mag".
static const char *closest(const char *word, const char *const *names, size_t most_edits,
                           bool parts_count) {
  size_t word_length = strlen(word), fewest = SIZE_MAX;
  const char *nearest = NULL;
  for (; *names && word_length <= LONGEST_NAME; names++) {
    size_t name_length = strlen(*names), shorter = smaller(word_length, name_length);
    if (name_length > LONGEST_NAME) continue;
    size_t edits = edit_distance(word, word_length, *names, name_length);
    bool holds =
        parts_count && shorter >= 3 && (strcasestr(*names, word) || strcasestr(word, *names));
    if (edits < fewest && (holds || edits <= most_edits)) {
      fewest = edits;
      nearest = *names;
    }
  }
  return nearest;
}

const char *nearest_name(const char *word, const char *const *names) {
  const char *translation = translation_of(word, names);
  return translation ? translation : closest(word, names, (strlen(word) + 1) / 3, true);
}

const char *misspelt_name(const char *word, const char *const *names) {
  const char *translation = strlen(word) > 2 ? translation_of(word, names) : NULL;
  return translation ? translation : closest(word, names, strlen(word) > 4, false);
}
