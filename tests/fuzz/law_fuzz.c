// The compiler of force laws, on the bytecode of any function: law.lua makes one of the input, and
// compares it with the interpreter. This file stands in for connection.c.
#include "connection.h"
#include "fuzz.h"
#include "pool.h"
#include "runtime.h"

enum { MEMORY = 1 << 30 };

static const char *wanted;

void connection_send(message_kind kind, const void *first, size_t first_length, const void *second,
                     size_t second_length) {
  (void)first;
  if (kind == MESSAGE_NEED) wanted = first_length ? "../cli/laws/twins.lua" : "law.lua";
  if (kind == MESSAGE_ERROR) printf("%.*s\n", (int)second_length, (const char *)second);
}

void connection_receive(received_message *into) {
  static char bytes[1 << 16];
  FILE *stream = fopen(wanted, "r");
  REQUIRE(stream);
  size_t start = stpcpy(bytes, wanted) + 1 - bytes;
  size_t length = start + fread(bytes + start, 1, sizeof bytes - start - 1, stream);
  fclose(stream);
  into->kind = MESSAGE_SOURCE, into->bytes = bytes, into->length = length;
}

static runtime *start_scene(void) {
  static const configuration options = {.memory = MEMORY};
  static shared_memory shared;
  pool_start(1);
  runtime *scene = runtime_create(arena_create(MEMORY), &options, &shared);
  REQUIRE(runtime_start(scene, &(start_command){.seed = 1}, NULL, 0));
  return scene;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  static runtime *scene;
  static const input_event none[1];
  if (!scene) scene = start_scene();
  lua_pushlstring(scene->L, (const char *)bytes, length);
  lua_setglobal(scene->L, "choices");
  REQUIRE(runtime_tick(scene, none, 0, NULL));
  return 0;
}
