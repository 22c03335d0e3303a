// What --profile prints: the sum over all of a run's scene processes.
#pragma once

#include "profile.h"

// Takes what a resting or ended process has gathered since the last time.
void summary_take(profile *gathered);
void summary_print(void);
