#include "interrupt.h"

#include <lauxlib.h>
#include <unistd.h>

static lua_State *volatile running;
static volatile sig_atomic_t locating, stopping, described;
static report place;

// Once stopping, every instruction raises the error again, so that pcall cannot swallow it.
static void hook(lua_State *L, lua_Debug *event) {
  (void)event;
  if (stopping) {
    if (!described) report_describe(&place, L, CAUSE_STOPPED, "");
    described = true;
    lua_pushnil(L);
    lua_error(L);
  }
  lua_sethook(L, NULL, 0, 0);
  if (!locating) return;
  locating = false;
  report_describe(&place, L, CAUSE_STOPPED, "");
  report_send(&place, MESSAGE_PLACE);
}

static void enter(lua_State *L) {
  running = L;
  if (L && (locating || stopping)) lua_sethook(L, hook, LUA_MASKCOUNT, 1);
}

static void on_signal(int number) {
  if (number == SIGNAL_STOP && stopping && running) {
    // The hook has not ended the tick, so this is one long call into C: its stack is at rest.
    if (!described) report_describe(&place, running, CAUSE_STOPPED, "");
    report_send(&place, MESSAGE_ERROR);
    _exit(0);
  }
  *(number == SIGNAL_STOP ? &stopping : &locating) = true;
  enter(running);
}

void interrupt_install(void) {
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigfillset(&action.sa_mask);
  sigaction(SIGNAL_LOCATE, &action, NULL);
  sigaction(SIGNAL_STOP, &action, NULL);
}

void interrupt_begin(lua_State *L) {
  enter(L);
}

const report *interrupt_end(void) {
  running = NULL;
  return described ? &place : NULL;
}

void interrupt_forget(void) {
  locating = stopping = described = false;
}

// Hooks belong to one coroutine, so the linker sends Lua's resumes through here.
int __real_lua_resume(lua_State *L, lua_State *from, int arguments, int *results);

int __wrap_lua_resume(lua_State *L, lua_State *from, int arguments, int *results) {
  lua_State *outer = running;
  enter(L);
  int status = __real_lua_resume(L, from, arguments, results);
  enter(outer);
  return status;
}
