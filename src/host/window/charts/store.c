#include "store.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

charts *charts_create(void) {
  charts *self = allocate_zeroed(sizeof *self);
  self->newest_tick = -1;
  return self;
}

void charts_destroy(charts *self) {
  if (!self) return;
  charts_clear(self);
  free(self->all.items);
  free(self->groups.items);
  free(self);
}

static chart *chart_for(charts *self, const series *member) {
  for (size_t i = 0; i < self->groups.count; i++) {
    const series *first = self->groups.items[i].members.items[0];
    bool shares = member->kind != SERIES_OF_HISTOGRAMS && first->kind == member->kind;
    if (shares && strcmp(first->chart, member->chart) == 0) {
      return &self->groups.items[i];
    }
  }
  list_push(self->groups, (chart){0});
  return &self->groups.items[self->groups.count - 1];
}

static void regroup(charts *self) {
  for (size_t i = 0; i < self->groups.count; i++) free(self->groups.items[i].members.items);
  self->groups.count = self->histogram_count = 0;
  for (size_t i = 0; i < self->all.count; i++) {
    chart *group = chart_for(self, self->all.items[i]);
    list_push(group->members, self->all.items[i]);
    self->histogram_count += self->all.items[i]->kind == SERIES_OF_HISTOGRAMS;
  }
}

static bool has_name_and_kind(const series *self, const plot_entry *entry) {
  return self->kind == series_kind_of(entry) && strcmp(self->name, entry->series) == 0;
}

static int compare_series(const void *a, const void *b) {
  const series *first = a, *second = b;
  int order = strcmp(first->name, second->name);
  if (!order) order = strcmp(first->chart, second->chart);
  return order ? order : (int)first->kind - (int)second->kind;
}

static series *find(charts *self, const plot_entry *entry) {
  series wanted = {.kind = series_kind_of(entry)};
  memcpy(wanted.name, entry->series, strlen(entry->series));
  memcpy(wanted.chart, entry->chart, strlen(entry->chart));
  series **found = tfind(&wanted, &self->by_name, compare_series);
  return found ? *found : NULL;
}

static series *enter(charts *self, series *member) {
  allocated(tsearch(member, &self->by_name, compare_series));
  return member;
}

// A series whose chart was edited moves there with its past. One tick that puts a name in two
// charts makes two series. Returns NULL if there is no room for another.
static series *move_or_add(charts *self, const plot_entry *entry) {
  for (size_t i = 0; i < self->all.count; i++) {
    series *found = self->all.items[i];
    bool idle = found->samples.items[found->samples.count - 1].tick < entry->point.tick;
    if (!idle || !has_name_and_kind(found, entry)) continue;
    tdelete(found, &self->by_name, compare_series);
    memcpy(found->chart, entry->chart, strlen(entry->chart) + 1);
    return enter(self, found);
  }
  bool full = entry->is_histogram ? self->histogram_count == MOST_HISTOGRAMS
                                  : self->all.count - self->histogram_count == MOST_SERIES;
  if (full) return NULL;
  self->histogram_count += entry->is_histogram;
  list_push(self->all, series_create(entry));
  return enter(self, self->all.items[self->all.count - 1]);
}

void charts_take(charts *self, plot_reader points) {
  int64_t known = self->newest_tick;
  bool changed = false;
  for (plot_entry entry; plot_list_next(&points, &entry);) {
    int64_t tick = entry.point.tick;
    if (tick <= known || tick < self->newest_tick || !isfinite(entry.point.time)) continue;
    self->newest_tick = tick;
    series *target = find(self, &entry);
    if (!target) {
      target = move_or_add(self, &entry);
      changed = changed || target;
    }
    if (target) series_add(target, &entry);
  }
  if (changed) regroup(self);
}

void charts_rewind(charts *self, int64_t tick) {
  if (tick >= self->newest_tick) return;
  self->newest_tick = tick;
  size_t count = 0;
  for (size_t i = 0; i < self->all.count; i++) {
    series *each = self->all.items[i];
    series_rewind(each, tick);
    if (each->samples.count) {
      self->all.items[count++] = each;
    } else {
      tdelete(each, &self->by_name, compare_series);
      series_destroy(each);
    }
  }
  self->all.count = count;
  regroup(self);
}

void charts_clear(charts *self) {
  charts_rewind(self, -1);
}

size_t charts_count(const charts *self) {
  return self->groups.count;
}
