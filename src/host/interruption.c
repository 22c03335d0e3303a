#include "interruption.h"

#include <signal.h>
#include <time.h>

// Programs such as `timeout` send one request twice: to the process, then to its group.
#define ECHO_SECONDS 0.2

static volatile sig_atomic_t caught;

static void on_signal(int number) {
  static double first_at;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
  if (!caught) caught = number, first_at = now;
  if (now - first_at > ECHO_SECONDS) interruption_pass_on();
}

void interruption_catch(void) {
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, 0);
  sigaction(SIGTERM, &action, 0);
}

bool interruption_came(void) {
  return caught;
}

void interruption_pass_on(void) {
  if (!caught) return;
  signal(caught, SIG_DFL);
  raise(caught);
}
