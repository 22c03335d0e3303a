// The global `param`. Its state is in the arena, so checkpoints hold it.
#pragma once

#include "protocol.h"

#include <lua.h>

typedef struct params {
  param_list asked;
  struct {
    bool has_options;
    bool is_stale; // it was declared by an earlier version of the code
  } notes[MOST_PARAMS];
  input_event *settings; // the last for each name, whether or not it was asked for yet
  size_t setting_count;
  bool in_setup, swapped;
  uint64_t init_hash; // of what inits declared: a swap would not show an edit to that
} params;

void params_open(lua_State *L);

// Takes an INPUT_PARAM event.
void params_set(lua_State *L, const input_event *event);

// Whether reading the param would do more than give its value.
bool params_would_declare(const params *self, const char *name, bool has_options);

// Before new code is swapped in. It will declare its params afresh.
void params_expire(params *self);
