#include "interruption.h"

#include <signal.h>

static volatile sig_atomic_t caught;

static void on_signal(int number) {
  caught = number;
}

void interruption_catch(void) {
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &action, 0);
  sigaction(SIGTERM, &action, 0);
}

bool interruption_came(void) {
  return caught;
}

void interruption_pass_on(void) {
  if (caught) raise(caught);
}
