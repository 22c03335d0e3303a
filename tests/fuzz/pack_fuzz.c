// Any text as a packed file, and as a module to pack. Where Lua accepts the text, Lua is the judge
// of what is code, and of its line.
#include "fuzz.h"
#include "requires.h"
#include "sections.h"
#include "tokens.h"

#include <lauxlib.h>

static void check_as_packed(const char *text) {
  section_list found;
  char *problem = sections_find(text, &found);
  const char *previous = text;
  for (size_t i = 0; !problem && i < found.count; i++) {
    const section *part = &found.items[i];
    REQUIRE(previous <= part->start && part->start < part->body && part->body <= part->body_end);
    REQUIRE(part->body_end < part->end && part->end <= strchr(text, 0));
    previous = part->end;
  }
  free(problem);
  sections_free(&found);
}

static void check_as_module(const char *body) {
  char *text;
  size_t length;
  FILE *stream = open_memstream(&text, &length);
  const char *refusal = section_write(stream, "part", "part.lua", body);
  fclose(stream);
  section_list found;
  REQUIRE(!sections_find(text, &found) && found.count == !refusal);
  REQUIRE(refusal || strncmp(found.items->body, body, strlen(body)) == 0);
  sections_free(&found);
  free(text);
}

// A require on a line after the text is found there, and Lua's error for a stray mark is there too.
static void check_against_lua(const char *text) {
  static lua_State *L;
  if (!L) L = luaL_newstate();
  lua_settop(L, 0);
  char *longer = format("%s\nrequire 'last'", text);
  require_list uses = requires_find(longer);
  if (luaL_loadbufferx(L, text, strlen(text), "=", "t") == LUA_OK) {
    const char *faulty = lua_pushfstring(L, "%s\n$", text);
    REQUIRE(luaL_loadbufferx(L, faulty, strlen(faulty), "=", "t") == LUA_ERRSYNTAX && uses.count);
    require_use last = uses.items[uses.count - 1];
    REQUIRE(last.module && strcmp(last.module, "last") == 0);
    REQUIRE(last.line == strtol(lua_tostring(L, -1) + 1, NULL, 10));
  }
  requires_free(&uses);
  free(longer);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  char *text = text_of_input(bytes, length);
  check_as_packed(text);
  if (!strchr(text, '\r')) check_as_module(text);
  check_against_lua(text);
  free(text);
  return 0;
}
