#include "csv.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 16382 }; // with tick and time, all that a spreadsheet opens

void csv_close(csv *self) {
  if (self->rows) fclose(self->rows);
  output_discard(&self->file);
  for (size_t i = 0; i < self->columns.count; i++) free(self->columns.items[i]->name);
  tdestroy(self->by_name, free);
  free(self->columns.items);
  *self = (csv){0};
}

static bool give_up(csv *self, const char *reason) {
  output_fail(&self->file, reason);
  csv_close(self);
  return false;
}

bool csv_open(csv *self, destination where) {
  *self = (csv){0};
  if (!output_open(&self->file, where)) return false;
  self->rows = output_scratch(&self->file);
  return self->rows || give_up(self, strerror(errno));
}

// With the fewest digits that read back as the same number.
static void write_number(FILE *stream, double number) {
  // More of the texts that mean a power of two lie beyond it, so aim at the middle of them.
  int exponent;
  bool lopsided = fabs(frexp(number, &exponent)) == 0.5;
  char text[48] = "nan";
  for (int digits = fabs(number) < DBL_MIN ? 1 : DBL_DIG; !isnan(number); digits++) {
    snprintf(text, sizeof text, "%.*g", digits, number);
    if (digits == DBL_DECIMAL_DIG || strtod(text, NULL) == number) break;
    if (!lopsided) continue;
    snprintf(text, sizeof text, "%.*Lg", digits, number * (1 + 0x1p-55L));
    if (strtod(text, NULL) == number) break;
  }
  fputs(text, stream);
}

static void write_row(csv *self, const plot_point *when) {
  fprintf(self->rows, "%" PRId64 ",", when->tick);
  write_number(self->rows, when->time);
  for (size_t i = 0; i < self->columns.count; i++) {
    csv_column *column = self->columns.items[i];
    fputc(',', self->rows);
    if (column->filled) write_number(self->rows, column->value);
    column->filled = false;
  }
  fputc('\n', self->rows);
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const csv_column *)a)->name, ((const csv_column *)b)->name);
}

// Returns NULL if a new name has no room.
static csv_column *column_named(csv *self, const char *name) {
  csv_column **found = tfind(&(csv_column){(char *)name}, &self->by_name, compare_names);
  if (found) return *found;
  if (self->columns.count == MOST_COLUMNS) return NULL;
  csv_column *column = allocate_zeroed(sizeof *column);
  column->name = format("%s", name);
  list_push(self->columns, column);
  allocated(tsearch(column, &self->by_name, compare_names));
  return column;
}

bool csv_take(csv *self, plot_reader points) {
  plot_point row = {0};
  bool begun = false;
  for (plot_entry entry; plot_list_next(&points, &entry);) {
    if (entry.is_histogram) continue;
    csv_column *column = column_named(self, entry.series);
    if (!column) return give_up(self, "the runs have plotted more than the limit of 16382 names");
    if (begun && (entry.point.tick != row.tick || (points.of_script && column->filled))) {
      write_row(self, &row);
    }
    begun = true;
    row = entry.point;
    column->value = entry.point.value;
    column->filled = true;
  }
  if (begun) write_row(self, &row);
  return !ferror(self->rows) || give_up(self, strerror(errno));
}

// The apostrophe keeps a spreadsheet from running the name as a formula.
static void write_name(FILE *stream, const char *name) {
  char first = name[strspn(name, " \n")];
  bool is_formula = first && strchr("=+-@\t\r", first), quoted = strpbrk(name, ",;\"\t\r\n");
  if (quoted) fputc('"', stream);
  if (is_formula) fputc('\'', stream);
  for (; *name; name++) {
    if (*name == '"') fputc('"', stream);
    fputc(*name, stream);
  }
  if (quoted) fputc('"', stream);
}

// Rows that were written before the last name appeared get their empty cells here.
static void copy_rows(csv *self) {
  FILE *stream = self->file.stream;
  size_t commas = 0;
  for (int byte; (byte = getc_unlocked(self->rows)) != EOF;) {
    commas += byte == ',';
    if (byte == '\n') {
      for (; commas <= self->columns.count; commas++) putc_unlocked(',', stream);
      commas = 0;
    }
    putc_unlocked(byte, stream);
  }
}

bool csv_finish(csv *self) {
  if (fseek(self->rows, 0, SEEK_SET)) return give_up(self, strerror(errno));
  fputs("tick,time", self->file.stream);
  for (size_t i = 0; i < self->columns.count; i++) {
    fputc(',', self->file.stream);
    char *name = printable(self->columns.items[i]->name, strlen(self->columns.items[i]->name));
    write_name(self->file.stream, name);
    if (strcmp(name, "tick") == 0 || strcmp(name, "time") == 0)
      fputs(" (plotted)", self->file.stream);
    free(name);
  }
  fputc('\n', self->file.stream);
  copy_rows(self);
  if (ferror(self->rows)) return give_up(self, strerror(errno));
  bool written = output_commit(&self->file);
  csv_close(self);
  return written;
}
