// A run's params. What the user has set is kept nowhere but in the log, as input events: those of
// tick 0 hold from the start, and the others from their tick.
#pragma once

#include "session.h"

// The params as the sliders should show them, changes that are on their way included.
void session_params(const session *self, param_list *into);

// Moves a slider to the nearest value that it can have; a switch takes 0 or 1. If the set-up read
// the param, the run is replayed.
void session_set_param(session *self, const char *name, double value);

// Lets the param follow its default again.
void session_reset_param(session *self, const char *name);
