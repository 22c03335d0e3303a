#include "runtime.h"

#include "embedded.h"
#include "inspector.h"
#include "interrupt.h"
#include "law.h"
#include "member.h"
#include "shortage.h"

#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define ADVICE "moonpool.advice"

// What stays at the bottom of the main stack between calls.
enum { HANDLER = 1, DRIVER };

// At Lua's own 100 a whole collection falls into one tick. At this it is spread over the allocation
// of about a fifth of what is alive.
enum { COLLECTOR_SPEED = 8 };

// A stack that has this room is never shrunk below it, and so moves only in deep recursion.
enum { RESERVED_STACK = 4096 };

static report failure;
static const arena *only_arena;

static uint64_t birth(const void *object) {
  return arena_birth(only_arena, object);
}

static transform view(lua_State *L) {
  return runtime_of(L)->view;
}

static bool ends_with(const char *text, const char *ending) {
  size_t length = strlen(text), wanted = strlen(ending);
  return length >= wanted && strcmp(text + length - wanted, ending) == 0;
}

// The limit behind one of Lua's own messages, or NULL. A scene may use the same words for its own.
static const char *nesting_limit(lua_State *L, const char *message) {
  if (!ends_with(message, "stack overflow")) return NULL;
  lua_Debug raiser = {0};
  if (lua_getstack(L, 1, &raiser)) lua_getinfo(L, "n", &raiser);
  if (raiser.name && strcmp(raiser.name, "error") == 0) return NULL;
  return ends_with(message, "C stack overflow") ? "200 calls through C or coroutines"
                                                : "a million values on Lua's stack";
}

// Asks moonpool.advice what the author can do about the error that has just been described.
static void add_advice(lua_State *L, const char *message) {
  if (!lua_checkstack(L, 4) || lua_getfield(L, LUA_REGISTRYINDEX, ADVICE) != LUA_TFUNCTION) return;
  lua_pushstring(L, failure.text);
  lua_pushstring(L, failure.head.chunk);
  lua_pushinteger(L, failure.head.line);
  if (lua_pcall(L, 3, 1, 0) != LUA_OK || !lua_isstring(L, -1)) return;
  report_describe(&failure, L, CAUSE_SCENE,
                  lua_pushfstring(L, "%s; %s", message, lua_tostring(L, -1)));
}

static int describe_error(lua_State *L) {
  const char *message = lua_tostring(L, 1);
  if (!message && luaL_callmeta(L, 1, "__tostring")) message = lua_tostring(L, -1);
  if (!message) {
    message =
        lua_pushfstring(L, "error was called with a %s value, not a message", luaL_typename(L, 1));
  }
  if (!runtime_of(L)->options->trusted && sandbox_caused(message)) {
    message = lua_pushfstring(L, "%s: it reaches outside the scene, so it needs --trust", message);
  }
  const char *limit = nesting_limit(L, message);
  if (limit) {
    message = lua_pushfstring(L, "%s: recursion is past the limit of %s", message, limit);
  }
  report_describe(&failure, L, CAUSE_SCENE, message);
  if (!limit) add_advice(L, message);
  return 1;
}

runtime *runtime_create(arena *memory, const configuration *options, shared_memory *shared) {
  only_arena = memory;
  runtime *self = arena_reallocate(memory, NULL, sizeof *self);
  *self = (runtime){.memory = memory,
                    .options = options,
                    .plots = &shared->plots,
                    .request = &shared->request,
                    .summary = &shared->summary};
  self->L = lua_newstate(arena_allocate_for_lua, memory);
  *(runtime **)lua_getextraspace(self->L) = self;
  lua_checkstack(self->L, RESERVED_STACK);
  lua_gc(self->L, LUA_GCINC, 0, COLLECTOR_SPEED, 0);
  lua_pushcfunction(self->L, describe_error);
  return self;
}

// Only a trusted scene can hold anything outside the arena, such as an open file.
void runtime_close(runtime *self) {
  if (self->options->trusted) lua_close(self->L);
}

void runtime_flush(void) {
  fflush(NULL);
}

// Calls `function` with `argument` as light userdata, and with the driver if there is one yet.
static bool protect(runtime *self, lua_CFunction function, void *argument, int results) {
  lua_State *L = self->L;
  int top = lua_gettop(L);
  lua_pushcfunction(L, function);
  lua_pushlightuserdata(L, argument);
  lua_pushvalue(L, top);
  self->plotted = self->printed = 0;
  shortage_forget();
  interrupt_begin(L);
  int status = lua_pcall(L, 2, results, HANDLER);
  const report *stopped = interrupt_end();
  if (status == LUA_OK) return true;
  if (status == LUA_ERRMEM) failure = *shortage_report();
  if (status == LUA_ERRERR) {
    report_describe(&failure, NULL, CAUSE_SCENE,
                    "stack overflow: recursion is past the limit of nested calls");
  }
  report_send(stopped ? stopped : &failure, MESSAGE_ERROR);
  lua_settop(L, top);
  return false;
}

// Only the set-up and ticks that succeed, and are no replay, leave their points for the host.
static bool publish_points(runtime *self) {
  if (!self->quiet) self->plots->length += self->plotted;
  return true;
}

static void call_driver(lua_State *L, const char *name, int arguments, int results) {
  lua_getfield(L, DRIVER, name);
  lua_insert(L, -arguments - 1);
  lua_call(L, arguments, results);
}

static int open_all(lua_State *L) {
  runtime *self = runtime_of(L);
  sandbox_open(L, self->options->trusted);
  order_open(L, birth);
  sort_open(L);
  vector_open(L);
  color_open(L);
  random_open(L, self->seed);
  noise_open(L, self->seed);
  draw_open(L, view);
  params_open(L);
  inspector_open(L);
  law_open(L);
  const embedded_file *boot = embedded_find(embedded_lib, "moonpool.boot");
  if (luaL_loadbufferx(L, boot->text, boot->length, "=[moonpool]", "t")) lua_error(L);
  lua_newtable(L);
  native_open(L);
  heap_open(L);
  members_open(L);
  lua_call(L, 1, 1);
  lua_getfield(L, -1, "advise");
  lua_setfield(L, LUA_REGISTRYINDEX, ADVICE);
  return 1;
}

typedef struct event_list {
  const input_event *items;
  size_t count;
} event_list;

static int start(lua_State *L) {
  runtime *self = runtime_of(L);
  const event_list *settings = lua_touserdata(L, 1);
  for (size_t i = 0; i < settings->count; i++) params_set(L, &settings->items[i]);
  self->params.in_setup = true;
  lua_pushboolean(L, self->options->allows_scripts);
  call_driver(L, "start", 1, 1);
  self->params.in_setup = false;
  if (!lua_toboolean(L, -1)) self->state.flags |= OUTCOME_SCRIPT;
  return 0;
}

bool runtime_start(runtime *self, const start_command *command, const input_event *settings,
                   size_t count) {
  self->seed = command->seed;
  self->quiet = command->quiet;
  if (!protect(self, open_all, NULL, 1)) return false;
  inspector_begin((inspection_request){.timing = self->request->timing});
  bool succeeded = protect(self, start, &(event_list){settings, count}, 0);
  if (!self->quiet) inspector_add_setup(self->summary);
  return succeeded && publish_points(self);
}

static int fingerprint(lua_State *L) {
  call_driver(L, "fingerprint", 0, 1);
  return 1;
}

// What it allocates would move all later objects, so the arena is put back afterwards. A scene with
// no memory to spare gets a fingerprint that equals no other.
void runtime_take_fingerprint(runtime *self) {
  uint64_t result = uv_hrtime();
  unsigned char *copy = malloc(arena_copy_size(self->memory));
  if (copy) {
    lua_State *L = self->L;
    arena_save(self->memory, copy);
    lua_gc(L, LUA_GCSTOP);
    lua_pushcfunction(L, fingerprint);
    lua_pushnil(L);
    lua_pushvalue(L, DRIVER);
    if (lua_pcall(L, 2, 1, 0) == LUA_OK) result = lua_tointeger(L, -1);
    arena_restore(self->memory, copy);
    free(copy);
  }
  self->state.fingerprint = result + self->params.init_hash;
}

typedef struct tick_call {
  const char *name; // in the driver
  const input_event *events;
  size_t count;
  draw_writer *writer;
} tick_call;

static int tick(lua_State *L) {
  static const char *const handlers[] = {
      [INPUT_MOUSE] = "move", [INPUT_DOWN] = "press", [INPUT_UP] = "release"};
  const tick_call *call = lua_touserdata(L, 1);
  draw_begin(L, call->writer, runtime_of(L)->ink);
  if (call->count) call_driver(L, "begin_tick", 0, 0);
  for (const input_event *event = call->events; event != call->events + call->count; event++) {
    if (event->kind == INPUT_PARAM) {
      params_set(L, event);
      continue;
    }
    if (event->kind == INPUT_MOUSE) {
      vector_push(L, (mp_vector){event->x, event->y});
    } else {
      lua_pushstring(L, event->name);
    }
    call_driver(L, handlers[event->kind], 1, 0);
  }
  lua_pushboolean(L, call->count > 0);
  call_driver(L, call->name, 1, 0);
  return 0;
}

static bool draw_into(runtime *self, tick_call call, frame_slot *slot, int64_t number) {
  draw_writer writer = {0};
  if (slot) writer = (draw_writer){.bytes = slot->list, .capacity = sizeof slot->list};
  call.writer = slot ? &writer : NULL;
  inspector_begin(*self->request);
  bool succeeded = protect(self, tick, &call, 0);
  draw_end(self->L);
  if (!succeeded) return false;
  inspector_end(self->L, slot ? &slot->answer : NULL);
  self->state.tick = number;
  if (slot) slot->tick = number, slot->length = writer.length, slot->look = self->state.look;
  return true;
}

bool runtime_tick(runtime *self, const input_event *events, size_t count, frame_slot *slot) {
  self->ticks_begun++;
  if (!draw_into(self, (tick_call){"tick", events, count}, slot, self->state.tick + 1))
    return false;
  if (!self->quiet) inspector_add_tick(self->summary);
  return publish_points(self);
}

bool runtime_paint(runtime *self, frame_slot *slot) {
  static const input_event none[1];
  return draw_into(self, (tick_call){"paint", none, 0}, slot, self->state.tick);
}

void runtime_inspect(runtime *self, frame_slot *slot) {
  inspector_answer_again(self->L, *self->request, &slot->answer);
}

static int swap(lua_State *L) {
  call_driver(L, "swap", 0, 0);
  return 0;
}

// The files run as they would in a fresh start, and leave the random stream as it was.
bool runtime_swap(runtime *self) {
  random_stream *stream = random_stream_of(self->L), live = *stream;
  *stream = random_stream_from(self->seed);
  self->quiet = true;
  params_expire(&self->params);
  self->params.in_setup = true;
  bool succeeded = protect(self, swap, NULL, 0);
  self->params.in_setup = false;
  *stream = live;
  return succeeded;
}
