// Each case runs in a child of its own under the scene process's filter, as code that had broken
// out of Lua would. No call here would do harm if it got through.
#include "unit.h"

#include "confinement.h"
#include "protocol.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct call {
  long number, arguments[6];
} call;

static sem_t begun, confined;

static void make(const call *self) {
  const long *a = self->arguments;
  syscall(self->number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

static void *make_when_confined(void *what) {
  sem_post(&begun);
  sem_wait(&confined);
  make(what);
  _exit(0);
}

// Returns the signal that ended the child, or 0 if the call returned.
static int fate_of(call what, bool on_thread) {
  pid_t child = fork();
  if (child == 0) {
    sem_init(&begun, 0, 0), sem_init(&confined, 0, 0);
    pthread_t thread;
    if (on_thread && (pthread_create(&thread, NULL, make_when_confined, &what) || sem_wait(&begun)))
      _exit(1);
    if (confinement_begin()) _exit(1);
    if (on_thread) sem_post(&confined), sem_wait(&begun);
    make(&what);
    _exit(0);
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  if (WIFSIGNALED(status)) return WTERMSIG(status);
  assert_int_equal(WEXITSTATUS(status), 0);
  return 0;
}

static void expect(const call *calls, size_t count, int fate) {
  for (size_t i = 0; i < 2 * count; i++) {
    int found = fate_of(calls[i / 2], i % 2);
    if (found != fate) fail_msg("call %zu: signal %d, expected %d", i / 2, found, fate);
  }
}

TEST(what_a_scene_needs_is_allowed) {
  const call calls[] = {
      {SYS_writev, {CONNECTION_DESCRIPTOR}},
      {SYS_readv, {CONNECTION_DESCRIPTOR}},
      {SYS_mmap, {0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1}},
      {SYS_madvise, {0, 0, MADV_DONTNEED}},
      {SYS_futex, {0, FUTEX_WAKE_PRIVATE}},
      {SYS_clock_gettime},
  };
  expect(calls, COUNT(calls), 0);
}

TEST(any_other_call_ends_the_process) {
  const long nowhere = (long)"";
  const call calls[] = {
      {SYS_openat, {AT_FDCWD, nowhere}},
      {SYS_newfstatat, {AT_FDCWD, nowhere}},
      {SYS_unlinkat, {AT_FDCWD, nowhere}},
      {SYS_socket, {AF_UNSPEC}},
      {SYS_sendmsg, {CONNECTION_DESCRIPTOR}},
      {SYS_execve, {nowhere}},
      {SYS_clone, {CLONE_THREAD}},
      {SYS_clone3},
      {SYS_kill, {getpid(), 0}},
      {SYS_process_vm_readv, {getpid()}},
      {SYS_io_uring_setup},
      {SYS_prctl, {PR_SET_PDEATHSIG, 0}},
      {SYS_ioctl, {STDERR_FILENO, TIOCGWINSZ}},
      {SYS_write, {STDERR_FILENO}},
      // Allowed calls, with other arguments
      {SYS_writev, {STDERR_FILENO}},
      {SYS_readv, {STDIN_FILENO}},
      {SYS_mmap, {0, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1}},
      {SYS_mmap, {0, 4096, PROT_READ, MAP_PRIVATE, STDIN_FILENO}},
      {SYS_mprotect, {0, 0, PROT_EXEC}},
      {SYS_madvise, {0, 0, MADV_REMOVE}},
      {SYS_futex, {0, FUTEX_UNLOCK_PI}},
#ifdef __x86_64__
      {__X32_SYSCALL_BIT | SYS_sched_yield}, // another calling convention
#endif
  };
  expect(calls, COUNT(calls), SIGSYS);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(what_a_scene_needs_is_allowed),
                                     cmocka_unit_test(any_other_call_ends_the_process)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
