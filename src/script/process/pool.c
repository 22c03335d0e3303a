// Each thread has a share of the tasks, so that it meets the same data in its cache step after
// step, and takes from the others' when it runs out. The caller works too, and waits only for tasks
// that were begun, never for a thread that has not woken.
#include "pool.h"

#include <signal.h>
#include <stdatomic.h>
#include <uv.h>

enum { MOST_THREADS = 256, SPIN_NANOSECONDS = 60000 };

typedef struct share {
  _Alignas(64) _Atomic uint64_t range; // the end in the upper half, the next task in the lower
} share;

static struct {
  share shares[MOST_THREADS];
  unsigned threads;
  mp_task *task;
  void *job;
  uv_mutex_t lock;
  uv_cond_t wake;
  uv_sem_t begun;
  _Alignas(64) _Atomic uint32_t round, sleepers;
  _Alignas(64) _Atomic uint32_t unfinished;
} pool;

static void relax(void) {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

static bool claim(share *from, uint32_t *index) {
  uint64_t range = atomic_load(&from->range);
  while ((uint32_t)range < range >> 32) {
    *index = (uint32_t)range;
    if (atomic_compare_exchange_weak(&from->range, &range, range + 1)) return true;
  }
  return false;
}

static void work(unsigned thread) {
  uint32_t index, finished = 0;
  for (unsigned i = 0; i < pool.threads; i++) {
    share *from = &pool.shares[(thread + i) % pool.threads];
    for (; claim(from, &index); finished++) pool.task(pool.job, index);
  }
  if (finished) atomic_fetch_sub(&pool.unfinished, finished);
}

static void await_round(uint32_t seen) {
  uint64_t deadline = uv_hrtime() + SPIN_NANOSECONDS;
  while (atomic_load(&pool.round) == seen && uv_hrtime() < deadline) relax();
  if (atomic_load(&pool.round) != seen) return;
  uv_mutex_lock(&pool.lock);
  atomic_fetch_add(&pool.sleepers, 1);
  while (atomic_load(&pool.round) == seen) uv_cond_wait(&pool.wake, &pool.lock);
  atomic_fetch_sub(&pool.sleepers, 1);
  uv_mutex_unlock(&pool.lock);
}

static void serve(void *own_share) {
  uv_sem_post(&pool.begun);
  for (;;) {
    uint32_t seen = atomic_load(&pool.round);
    work((unsigned)((share *)own_share - pool.shares));
    await_round(seen);
  }
}

void pool_start(unsigned threads) {
  if (!threads) threads = uv_available_parallelism();
  pool.threads = threads < MOST_THREADS ? threads : MOST_THREADS;
  uv_mutex_init(&pool.lock);
  uv_cond_init(&pool.wake);
  uv_sem_init(&pool.begun, 0);
  // The host's signals must reach the thread that runs Lua.
  sigset_t every, before;
  sigfillset(&every);
  pthread_sigmask(SIG_BLOCK, &every, &before);
  unsigned count = 1;
  // If one cannot start, the others take its share.
  for (uv_thread_t thread; count < pool.threads; count++) {
    if (uv_thread_create(&thread, serve, &pool.shares[count])) break;
  }
  while (--count) uv_sem_wait(&pool.begun);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void pool_run(void *context, mp_task *task, void *job, uint32_t count) {
  (void)context;
  pool.task = task, pool.job = job;
  atomic_store(&pool.unfinished, count);
  for (uint64_t i = 0; i < pool.threads; i++) {
    uint64_t first = count * i / pool.threads, end = count * (i + 1) / pool.threads;
    atomic_store(&pool.shares[i].range, end << 32 | first);
  }
  atomic_fetch_add(&pool.round, 1);
  if (atomic_load(&pool.sleepers)) {
    uv_mutex_lock(&pool.lock);
    uv_cond_broadcast(&pool.wake);
    uv_mutex_unlock(&pool.lock);
  }
  work(0);
  for (unsigned spins = 0; atomic_load(&pool.unfinished); spins++) {
    spins < 2000 ? relax() : (void)sched_yield();
  }
}
