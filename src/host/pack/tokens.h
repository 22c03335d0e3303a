// Just enough of Lua's syntax to tell code from strings and comments. Any text is accepted.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_MARK } token_kind;

typedef struct token {
  token_kind kind;
  const char *text; // of a string, what is between its quotes
  size_t length;
  int line;
  bool escaped; // a string whose value is not its text
} token;

typedef struct scanner {
  const char *at;
  int line;
} scanner;

token token_next(scanner *self);

// Whether it is this word or mark.
bool token_is(token self, const char *text);

// Moves on to `end`, counting the lines.
void scanner_skip_to(scanner *self, const char *end);

// The length of the line break that `text` starts with, or 0.
size_t line_break_length(const char *text);
