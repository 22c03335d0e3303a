// Finds the names given to --set that a scene never asks for, and values that do not suit them. A
// param may be first asked for at any tick, so only the end of the run can tell for sure.
#pragma once

#include "options.h"

typedef struct set_check {
  bool asked[MOST_PARAMS]; // by setting
  bool refused;            // the scene has failed because of a value
  bool warned;
  param_list seen; // some of the params so far, to suggest from
} set_check;

// Call with the scene's params whenever they may have changed.
void set_check_note(set_check *self, const options *chosen, const param_list *asked);

// The first call names each setting that has not been asked for so far. It returns a new string
// about the first of them, or NULL.
char *set_check_warn(set_check *self, const options *chosen);

// Returns false after naming each setting that was not asked for.
bool set_check_finish(const set_check *self, const options *chosen);
