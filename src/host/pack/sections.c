#include "sections.h"

#include "protocol.h"
#include "tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SECTIONS = 4096 };

#define BEFORE_MODULE "package.preload[\""
#define BEFORE_FILE "\"] = function(...) -- packed from "
#define CLOSING "end -- of packed module \"%s\""

static const char *after(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static const char *next_line(const char *text) {
  text += strcspn(text, "\r\n");
  return text + line_break_length(text);
}

// The start of the line that closes the module, or NULL. An editor may have indented it.
static const char *find_closing(const char *body, const char *module) {
  char *closing = format(CLOSING, module);
  while (*body && !after(body + strspn(body, " \t"), closing)) body = next_line(body);
  free(closing);
  return *body ? body : NULL;
}

static bool read_opening(token first, section *part) {
  const char *module = first.kind == TOKEN_WORD ? after(first.text, BEFORE_MODULE) : NULL;
  size_t length = module ? strcspn(module, "\"\r\n") : 0;
  const char *file = length ? after(module + length, BEFORE_FILE) : NULL;
  if (!file) return false;
  *part = (section){.module = format("%.*s", (int)length, module),
                    .file = format("%.*s", (int)strcspn(file, "\r\n"), file),
                    .start = first.text,
                    .body = next_line(file),
                    .line = first.line};
  part->body_end = find_closing(part->body, part->module);
  part->end = part->body_end ? next_line(part->body_end) : NULL;
  return true;
}

const section *section_named(const section_list *self, const char *module) {
  for (size_t i = 0; i < self->count; i++) {
    if (strcmp(self->items[i].module, module) == 0) return &self->items[i];
  }
  return NULL;
}

char *sections_find(const char *text, section_list *found) {
  *found = (section_list){0};
  if (!strstr(text, BEFORE_FILE)) return NULL;
  scanner code = {text, 1};
  size_t size = strlen(text); // once unpacked, with each module's copy and its blank lines
  for (token word; (word = token_next(&code)).kind != TOKEN_END;) {
    section part;
    if (!read_opening(word, &part)) continue;
    bool repeated = section_named(found, part.module);
    list_push(*found, part);
    if (repeated) return format("line %d packs module '%s' a second time", part.line, part.module);
    if (!part.end) {
      return format("the module that starts at line %d lacks its last line: " CLOSING, part.line,
                    part.module);
    }
    size += (size_t)part.line + (size_t)(part.body_end - part.body);
    if (found->count > MOST_SECTIONS || size > LARGEST_SOURCE) {
      return format("the packed modules pass the limit of %d, or of %d MB when unpacked",
                    MOST_SECTIONS, LARGEST_SOURCE >> 20);
    }
    scanner_skip_to(&code, part.end);
  }
  return NULL;
}

void sections_free(section_list *self) {
  for (size_t i = 0; i < self->count; i++) free(self->items[i].module), free(self->items[i].file);
  free(self->items);
}

const char *section_write(FILE *stream, const char *module, const char *file, const char *body) {
  for (const char *letter = module; *letter; letter++) {
    if (iscntrl((unsigned char)*letter) || strchr("\"\\", *letter)) {
      return "its name has a quote, a backslash or a control character";
    }
  }
  if (find_closing(body, module)) return "one of its lines is the one that would end it";
  const char *line_break = *body && body[strlen(body) - 1] != '\n' ? "\n" : "";
  fprintf(stream, BEFORE_MODULE "%s" BEFORE_FILE "%s\n%s%s" CLOSING "\n", module, file, body,
          line_break, module);
  return NULL;
}
