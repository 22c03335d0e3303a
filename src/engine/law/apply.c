// Runs a law over a zone. The kernel adds each force at once and notes what it replaced, so only a
// law that bails pays for being all or nothing.
#include "../state.h"

// With one body in this many, searching the columns is as quick as going by a list.
enum { SPARSE = 64 };
// So many searches of the columns cost about as much as building an index.
enum { COLUMN_SEARCHES = 96 };

typedef struct law_job {
  mp_world *world;
  mp_region region;
  bool listed; // the groups are known
} law_job;

static mp_law_group *groups_of(const mp_law_work *work, uint32_t task) {
  return work->groups.items + (size_t)task * MP_LAW_TASK_GROUPS;
}

static bool make_room(mp_world *world, uint32_t groups) {
  mp_law_work *work = &world->law;
  uint32_t tasks = (groups + MP_LAW_TASK_GROUPS - 1) / MP_LAW_TASK_GROUPS;
  return mp_array_resize(world, work->tasks, tasks) &&
         mp_array_reserve(world, work->groups, groups) &&
         (!world->bodies.pushed || mp_array_reserve(world, work->saved, groups));
}

// Each task gets as many of the groups as it can hold.
static void share_out(mp_law_work *work, uint32_t groups) {
  for (work->tasks.count = 0; groups;) {
    uint32_t share = groups < MP_LAW_TASK_GROUPS ? groups : MP_LAW_TASK_GROUPS;
    work->tasks.items[work->tasks.count++] = (mp_law_task){.groups = share};
    groups -= share;
  }
}

// Returns how many groups the bodies, which are in order of creation, fall into.
static uint32_t group_bodies(mp_world *world, const mp_id *bodies, size_t count) {
  mp_law_group *groups = world->law.groups.items;
  uint32_t made = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t row = mp_body_row(world, bodies[i]);
    uint32_t first_row = row - row % MP_LAW_GROUP_ROWS;
    if (!made || groups[made - 1].first_row != first_row) {
      groups[made++] = (mp_law_group){first_row};
    }
    groups[made - 1].inside |= 1 << (row - first_row);
  }
  return made;
}

static mp_status prepare_tasks(law_job *job, mp_id zone) {
  mp_world *world = job->world;
  uint32_t rows = world->tables[MP_BODY].count;
  const mp_id *bodies = NULL;
  size_t count = 0;
  if (world->law.searches++ >= COLUMN_SEARCHES) {
    mp_index_demand(&world->queries.bodies);
    mp_status status = mp_zone_bodies(world, zone, &bodies, &count);
    if (status) return status;
    job->listed = count <= rows / SPARSE;
  }
  uint32_t groups = (rows + MP_LAW_GROUP_ROWS - 1) / MP_LAW_GROUP_ROWS;
  if (!make_room(world, groups)) return MP_NO_MEMORY;
  share_out(&world->law, job->listed ? group_bodies(world, bodies, count) : groups);
  if (!world->bodies.padded) mp_table_pad(&world->tables[MP_BODY]);
  world->bodies.padded = true;
  return MP_OK;
}

static void run_task(void *context, uint32_t task) {
  const law_job *job = context;
  if (!job->listed) job->world->kernels->find_groups(job->world, &job->region, task);
  job->world->kernels->run_law(job->world, task);
}

static void take_back(mp_world *world, uint32_t task) {
  const mp_law_work *work = &world->law;
  const mp_law_group *group = groups_of(work, task);
  for (uint32_t left = work->tasks.items[task].groups; left--; group++) {
    size_t index = group - work->groups.items;
    for (unsigned bits = group->pushed; bits; bits &= bits - 1) {
      int i = __builtin_ctz(bits);
      bool saved = group->saved >> i & 1;
      world->bodies.force_x[group->first_row + i] = saved ? work->saved.items[index].x[i] : 0;
      world->bodies.force_y[group->first_row + i] = saved ? work->saved.items[index].y[i] : 0;
    }
  }
}

static void confirm(mp_world *world, uint32_t task) {
  world->bodies.pushed = true;
  if (!world->contacts.discs.count) return;
  const mp_law_group *group = groups_of(&world->law, task);
  for (uint32_t left = world->law.tasks.items[task].groups; left--; group++) {
    for (unsigned bits = group->pushed; bits; bits &= bits - 1) {
      mp_stir_body(world, group->first_row + __builtin_ctz(bits));
    }
  }
}

mp_status mp_apply_law(mp_world *world, mp_id zone, const mp_law *law, bool *applied) {
  const mp_law_work *work = &world->law;
  *applied = false;
  uint32_t row;
  mp_status status = mp_find(world, MP_ZONE, zone, &row);
  if (!status) status = mp_plan_law(world, law);
  if (status || work->registers > MP_LAW_MOST_REGISTERS) return status;
  law_job job = {world, mp_region_of(world, row)};
  status = prepare_tasks(&job, zone);
  if (status) return status;
  mp_parallel(world, run_task, &job, work->tasks.count);
  *applied = true;
  for (uint32_t i = 0; i < work->tasks.count; i++) *applied &= !work->tasks.items[i].bailed;
  for (uint32_t i = 0; i < work->tasks.count; i++) {
    if (work->tasks.items[i].pushed) *applied ? confirm(world, i) : take_back(world, i);
  }
  return MP_OK;
}
