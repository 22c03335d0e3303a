// Plotted points, as the charts and the table read them. What the charts draw is finite.
#include "charts.h"
#include "csv.h"
#include "surface.h"

#include <math.h>

static void check_drawing(const charts *store, int64_t tick) {
  static uint32_t memory[1 << 18];
  overlay ui = {the_renderer(), {(unsigned char *)memory, sizeof memory}, 300, 400};
  charts_draw(store, &ui, (area){0, 0, 300, charts_height(store)}, tick);
  draw_reader list = {ui.writer.bytes, ui.writer.length};
  draw_command command;
  for (const draw_line *lines; (lines = draw_list_next(&list, &command));) {
    REQUIRE(isfinite(command.location.x) && isfinite(command.location.y));
    for (size_t i = 0; command.kind == DRAW_LINES && i < command.count; i++) {
      REQUIRE(isfinite(lines[i].to.x) && isfinite(lines[i].to.y));
    }
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  plot_reader points = {bytes, length, length % 2};
  charts *store = charts_create();
  for (int round = 0; round < 2; round++) {
    charts_take(store, points);
    check_drawing(store, round ? 2 : INT64_MAX);
    charts_rewind(store, 1);
  }
  charts_destroy(store);
  csv table;
  REQUIRE(csv_open(&table, (destination){"/dev/null"}));
  REQUIRE(csv_take(&table, points) && csv_finish(&table));
  return 0;
}
