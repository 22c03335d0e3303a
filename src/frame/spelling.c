#include "spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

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

// A name is near if few edits reach it, or if one word holds the other, as "drag_coefficient" does
// "drag".
const char *nearest_name(const char *word, const char *const *names) {
  size_t word_length = strlen(word), fewest = SIZE_MAX;
  const char *nearest = NULL;
  for (; *names && word_length <= LONGEST_NAME; names++) {
    size_t name_length = strlen(*names), shorter = smaller(word_length, name_length);
    if (name_length > LONGEST_NAME) continue;
    size_t edits = edit_distance(word, word_length, *names, name_length);
    bool holds = shorter >= 3 && (strcasestr(*names, word) || strcasestr(word, *names));
    if (edits < fewest && (holds || edits <= (word_length + 1) / 3)) {
      fewest = edits;
      nearest = *names;
    }
  }
  return nearest;
}
