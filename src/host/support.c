#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

void *allocated(void *block) {
  if (block) return block;
  fputs("moonpool: out of memory\n", stderr);
  exit(EXIT_SCENE_ERROR);
}

void *reserve(void *items, size_t *capacity, size_t wanted, size_t size) {
  if (items && wanted <= *capacity) return items;
  *capacity = wanted + wanted / 2 + 4;
  return allocated(reallocarray(items, *capacity, size));
}

void *allocate_zeroed(size_t size) {
  return allocated(calloc(1, size));
}

static char *format_list(const char *pattern, va_list arguments) {
  char *text = NULL;
  return allocated(vasprintf(&text, pattern, arguments) < 0 ? NULL : text);
}

char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = format_list(pattern, arguments);
  va_end(arguments);
  return text;
}

static bool status_shows;

void status_show(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = format_list(pattern, arguments);
  va_end(arguments);
  fflush(stdout);
  fprintf(stderr, "\r%s\033[K", text);
  free(text);
  status_shows = true;
}

void status_hide(void) {
  if (status_shows) fputs("\r\033[K", stderr);
  status_shows = false;
}

void complain(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = format_list(pattern, arguments);
  va_end(arguments);
  status_hide();
  fflush(stdout);
  char *shown = printable(text, strlen(text));
  fprintf(stderr, "moonpool: %s\n", shown);
  free(shown);
  free(text);
}

// Unicode's embeddings, overrides and isolates, which can make a line read as another.
static bool reorders_text(utf8proc_int32_t point) {
  return (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
}

char *printable(const char *text, size_t length) {
  char *copy = allocate_zeroed(4 * length + 1), *end = copy;
  for (size_t at = 0; at < length;) {
    utf8proc_int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text + at,
                                             (utf8proc_ssize_t)(length - at), &point);
    bool is_control =
        size < 0 || utf8proc_category(point) == UTF8PROC_CATEGORY_CC || reorders_text(point);
    if (is_control && text[at] != '\n' && text[at] != '\t') {
      static const char digits[] = "0123456789ABCDEF";
      unsigned char byte = text[at++];
      end = mempcpy(end, (char[]){'\\', 'x', digits[byte >> 4], digits[byte & 15]}, 4);
    } else {
      end = mempcpy(end, text + at, (size_t)size);
      at += (size_t)size;
    }
  }
  return copy;
}
