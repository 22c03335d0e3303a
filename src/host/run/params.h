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

// Starts an empty log with the values in force now; with no run yet, those of --set.
void params_carry_over(const session *self, run_log *log);

// In a log to be replayed, lets the values of the params that the set-up read hold from the start.
void params_backdate(const session *self, run_log *log);

// Asks for a replay if the set-up has read a value that the user changed later, as when an edit has
// moved a param into an init.
void params_check_setup(session *self);
