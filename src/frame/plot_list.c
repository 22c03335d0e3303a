// A point is stored as its plot_point and its two names, each ending in a zero byte. A histogram
// has an empty chart name, and then its bins.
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

bool plot_list_add_histogram(plot_list *self, size_t *pending, plot_point when, const char *name,
                             const histogram *bins) {
  size_t end = *pending;
  if (!plot_list_add(self, &end, when, name, "") || sizeof *bins > PLOT_TICK_LIMIT - end)
    return false;
  memcpy(self->bytes + self->length + end, bins, sizeof *bins);
  *pending = end + sizeof *bins;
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
  bool named = take(reader, &entry->point, sizeof entry->point) &&
               take_name(reader, entry->series) && take_name(reader, entry->chart);
  entry->is_histogram = named && !*entry->chart;
  if (!entry->is_histogram) return named;
  return take(reader, &entry->bins, sizeof entry->bins) && histogram_is_sound(&entry->bins);
}
