// A point is stored as its plot_point and its two names, each ending in a zero byte.
#include "plot_list.h"

#include <string.h>

bool plot_list_add(plot_list *self, size_t *pending, plot_point point, const char *series,
                   const char *chart) {
  size_t series_size = strlen(series) + 1, chart_size = strlen(chart) + 1;
  size_t size = sizeof point + series_size + chart_size;
  if (size > PLOT_TICK_LIMIT - *pending) return false;
  unsigned char *at = self->bytes + self->length + *pending;
  memcpy(at, &point, sizeof point);
  memcpy(at + sizeof point, series, series_size);
  memcpy(at + sizeof point + series_size, chart, chart_size);
  *pending += size;
  return true;
}

static bool take(plot_reader *reader, void *into, size_t size) {
  if (size > reader->length) return false;
  memcpy(into, reader->bytes, size);
  reader->bytes += size;
  reader->length -= size;
  return true;
}

static bool take_name(plot_reader *reader, char *name) {
  for (size_t i = 0; i <= LONGEST_PLOT_NAME && take(reader, name + i, 1); i++) {
    if (!name[i]) return true;
  }
  return false;
}

bool plot_list_next(plot_reader *reader, plot_entry *entry) {
  return take(reader, &entry->point, sizeof entry->point) && take_name(reader, entry->series) &&
         take_name(reader, entry->chart);
}
