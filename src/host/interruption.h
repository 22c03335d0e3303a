// Ctrl+C and requests to terminate. The first lets the run end in order; a second ends it at once.
#pragma once

#include <stdbool.h>

void interruption_catch(void);
bool interruption_came(void);

// Dies of the signal that was caught, if any, so that a calling shell knows.
void interruption_pass_on(void);
