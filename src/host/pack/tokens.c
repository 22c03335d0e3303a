#include "tokens.h"

#include <ctype.h>
#include <string.h>

// Lua takes a lone CR, a lone LF or a pair of them as one line break.
size_t line_break_length(const char *text) {
  if (*text != '\r' && *text != '\n') return 0;
  return (text[1] == '\r' || text[1] == '\n') && text[1] != text[0] ? 2 : 1;
}

void scanner_skip_to(scanner *self, const char *end) {
  while (self->at < end) {
    size_t length = line_break_length(self->at);
    self->line += length > 0;
    self->at += length ? length : 1;
  }
}

// The length of the long bracket, such as "[==[", that `text` starts with, or 0.
static size_t bracket_length(const char *text, char bracket) {
  if (*text != bracket) return 0;
  size_t level = strspn(text + 1, "=");
  return text[level + 1] == bracket ? level + 2 : 0;
}

static token read_long_string(scanner *self) {
  size_t length = bracket_length(self->at, '[');
  const char *start = self->at + length, *end = start += line_break_length(start);
  while (*end && bracket_length(end, ']') != length) end++;
  token string = {TOKEN_STRING, start, (size_t)(end - start), self->line};
  scanner_skip_to(self, *end ? end + length : end);
  return string;
}

static token read_quoted_string(scanner *self) {
  token string = {TOKEN_STRING, self->at + 1, .line = self->line};
  const char *end = string.text;
  for (; *end && *end != *self->at; end++) {
    if (*end == '\\' && end[1]) string.escaped = true, end++;
  }
  string.length = (size_t)(end - string.text);
  scanner_skip_to(self, *end ? end + 1 : end);
  return string;
}

static void skip_spaces_and_comments(scanner *self) {
  for (;;) {
    scanner_skip_to(self, self->at + strspn(self->at, " \t\r\n\v\f"));
    if (strncmp(self->at, "--", 2) != 0) return;
    self->at += 2;
    if (bracket_length(self->at, '[')) {
      read_long_string(self);
    } else {
      self->at += strcspn(self->at, "\r\n");
    }
  }
}

token token_next(scanner *self) {
  skip_spaces_and_comments(self);
  const char *start = self->at;
  if (*start == '"' || *start == '\'') return read_quoted_string(self);
  if (bracket_length(start, '[')) return read_long_string(self);
  // A number may end in a dot.
  char joiner = isdigit((unsigned char)*start) ? '.' : '_';
  while (isalnum((unsigned char)*self->at) || *self->at == joiner) self->at++;
  token_kind kind = !*start ? TOKEN_END : self->at > start ? TOKEN_WORD : TOKEN_MARK;
  if (kind == TOKEN_MARK) {
    // "..", "...", "::" and "==" are not what their parts are.
    size_t longest = *start == '.' ? 3 : strchr(":=", *start) ? 2 : 1;
    while (self->at < start + longest && *self->at == *start) self->at++;
  }
  return (token){kind, start, (size_t)(self->at - start), self->line};
}

bool token_is(token self, const char *text) {
  return self.kind != TOKEN_STRING && self.length == strlen(text) &&
         memcmp(self.text, text, self.length) == 0;
}
