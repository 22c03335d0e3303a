#include "confinement.h"

#include "protocol.h"

#include <errno.h>
#include <linux/futex.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

// A call is allowed if it meets every condition of one of its rules.
typedef struct rule {
  int call;
  unsigned condition_count;
  struct scmp_arg_cmp conditions[2];
} rule;

#define IS(argument, value)                                                                        \
  { argument, SCMP_CMP_EQ, value }
#define HAS(argument, bits)                                                                        \
  { argument, SCMP_CMP_MASKED_EQ, bits, bits }
#define LACKS(argument, bits)                                                                      \
  { argument, SCMP_CMP_MASKED_EQ, bits, 0 }
#define FUTEX_IS(operation)                                                                        \
  { 1, SCMP_CMP_MASKED_EQ, (uint32_t)FUTEX_CMD_MASK, operation }

static const rule allowed[] = {
    {SCMP_SYS(readv), 1, {IS(0, CONNECTION_DESCRIPTOR)}},
    {SCMP_SYS(writev), 1, {IS(0, CONNECTION_DESCRIPTOR)}},
    // The arena and malloc
    {SCMP_SYS(mmap), 2, {LACKS(2, PROT_EXEC), HAS(3, MAP_ANONYMOUS)}},
    {SCMP_SYS(mprotect), 1, {LACKS(2, PROT_EXEC)}},
    {SCMP_SYS(madvise), 1, {IS(2, MADV_DONTNEED)}},
    {SCMP_SYS(brk)},
    {SCMP_SYS(mremap)},
    {SCMP_SYS(munmap)},
    {SCMP_SYS(sysinfo)}, // glibc's qsort asks how much memory there is
    // The pool
    {SCMP_SYS(futex), 1, {FUTEX_IS(FUTEX_WAIT)}},
    {SCMP_SYS(futex), 1, {FUTEX_IS(FUTEX_WAIT_BITSET)}},
    {SCMP_SYS(futex), 1, {FUTEX_IS(FUTEX_WAKE)}},
    {SCMP_SYS(sched_yield)},
    // The clock, on machines where reading it takes a call
    {SCMP_SYS(clock_gettime)},
    {SCMP_SYS(gettimeofday)},
    {SCMP_SYS(time)},
    // The host's signals, Ctrl+Z and the end
    {SCMP_SYS(rt_sigreturn)},
    {SCMP_SYS(restart_syscall)},
    {SCMP_SYS(exit_group)},
};

static int install_filter(void) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_KILL_PROCESS);
  if (!filter) return ENOSYS;
  int status = seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, true);
  if (!status) status = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
  for (size_t i = 0; !status && i < sizeof allowed / sizeof *allowed; i++) {
    status = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, allowed[i].call,
                                    allowed[i].condition_count, allowed[i].conditions);
  }
  if (!status) status = seccomp_load(filter);
  seccomp_release(filter);
  return -status;
}

int confinement_begin(void) {
  closefrom(CONNECTION_DESCRIPTOR + 1);
  // A crash would otherwise write the whole arena to the user's disk.
  if (setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0})) return errno;
  return CAN_CONFINE ? install_filter() : 0;
}
