#include "requires.h"

#include "tokens.h"

#include <stdlib.h>

// `rest` is what follows the word.
static require_use read_use(scanner rest, bool protected) {
  require_use use = {.line = rest.line};
  token name = token_next(&rest);
  use.optional = protected && token_is(name, ",");
  if (use.optional || token_is(name, "(")) {
    name = token_next(&rest);
    if (!token_is(token_next(&rest), ")")) return use;
  }
  if (name.kind == TOKEN_STRING && !name.escaped) {
    use.module = format("%.*s", (int)name.length, name.text);
  }
  return use;
}

// Not a field of some table, and not a name that is being declared or assigned to.
static bool reads_global(token earlier, token previous, scanner rest) {
  if (token_is(previous, ".") && !token_is(earlier, "_G") && !token_is(earlier, "_ENV")) {
    return false;
  }
  return !token_is(previous, ":") && !token_is(previous, "local") &&
         !token_is(previous, "function") && !token_is(token_next(&rest), "=");
}

require_list requires_find(const char *text) {
  require_list uses = {0};
  scanner code = {text, 1};
  token earlier = {0}, previous = {0};
  for (token word; (word = token_next(&code)).kind != TOKEN_END;) {
    if (token_is(word, "require") && reads_global(earlier, previous, code)) {
      list_push(uses, read_use(code, token_is(earlier, "pcall") && token_is(previous, "(")));
    }
    earlier = previous, previous = word;
  }
  return uses;
}

void requires_free(require_list *self) {
  for (size_t i = 0; i < self->count; i++) free(self->items[i].module);
  free(self->items);
}
