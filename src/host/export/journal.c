// A tick's points lie between two copies of a label, so the file can be walked both ways.
#include "journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES ((int64_t)1 << 30)

typedef struct label {
  int64_t tick, length;
} label;

void journal_close(journal *self) {
  if (self->ticks) fclose(self->ticks);
  free(self->bytes.items);
  *self = (journal){0};
}

static void give_up(journal *self, const char *reason) {
  journal_close(self);
  self->error = reason;
}

static int64_t extent(label of) {
  return of.length + 2 * (int64_t)sizeof of;
}

static void write_tick(journal *self, int64_t tick) {
  label mark = {tick, (int64_t)self->bytes.count};
  if (!mark.length) return;
  self->bytes.count = 0;
  self->next_tick = tick + 1;
  self->length += extent(mark);
  if (!self->ticks) self->ticks = output_scratch(NULL);
  if (self->length > MOST_BYTES) {
    give_up(self, "the run has plotted more than the 1 GB that the window keeps; use --csv");
  } else if (!self->ticks || !fwrite(&mark, sizeof mark, 1, self->ticks) ||
             !fwrite(self->bytes.items, mark.length, 1, self->ticks) ||
             !fwrite(&mark, sizeof mark, 1, self->ticks)) {
    give_up(self, "there was no room in " P_tmpdir " to keep the run's points");
  }
}

void journal_take(journal *self, plot_reader points) {
  int64_t tick = 0;
  plot_entry entry;
  for (plot_reader at = points; plot_list_next(&points, &entry); at = points) {
    if (entry.point.tick != tick) write_tick(self, tick);
    tick = entry.point.tick;
    if (self->error) return;
    if (entry.is_histogram || tick < self->next_tick || tick == INT64_MAX) continue;
    size_t length = at.length - points.length;
    list_reserve(self->bytes, self->bytes.count + length);
    memcpy(self->bytes.items + self->bytes.count, at.bytes, length);
    self->bytes.count += length;
  }
  write_tick(self, tick);
}

static bool read_label(const journal *self, int64_t place, label *mark) {
  return !fseeko(self->ticks, place, SEEK_SET) && fread(mark, sizeof *mark, 1, self->ticks);
}

// Writing goes on after the last tick that counts.
static void go_to_end(journal *self, bool was_read) {
  if (!was_read || fseeko(self->ticks, self->length, SEEK_SET)) give_up(self, strerror(errno));
}

void journal_rewind(journal *self, int64_t tick) {
  if (tick < 0) {
    journal_close(self);
    return;
  }
  if (!self->ticks || tick + 1 >= self->next_tick) return;
  self->next_tick = tick + 1;
  bool was_read = true;
  for (label mark; self->length; self->length -= extent(mark)) {
    was_read = read_label(self, self->length - (int64_t)sizeof mark, &mark);
    if (!was_read || mark.tick <= tick) break;
  }
  go_to_end(self, was_read);
}

// Returns false if the journal cannot be read. A table that fails closes itself.
static bool copy_ticks(journal *self, csv *table) {
  label mark;
  for (int64_t place = 0; place < self->length && table->rows; place += extent(mark)) {
    if (!read_label(self, place, &mark)) return false;
    list_reserve(self->bytes, mark.length);
    if (!fread(self->bytes.items, mark.length, 1, self->ticks)) return false;
    csv_take(table, (plot_reader){self->bytes.items, mark.length});
  }
  return true;
}

bool journal_export(journal *self, destination where) {
  csv table;
  if (!csv_open(&table, where)) return false;
  if (self->ticks) go_to_end(self, copy_ticks(self, &table));
  if (!table.rows) return false;
  if (self->length) return csv_finish(&table);
  output_fail(&table.file, self->error ? self->error : "this run has plotted nothing");
  csv_close(&table);
  return false;
}
