// The series of a run, and which of them share a chart.
#pragma once

#include "charts.h"
#include "series.h"

// Its members, of which there is at least one, have one kind and one chart name.
typedef struct chart {
  LIST(series *) members;
} chart;

struct charts {
  LIST(series *) all; // in order of first use
  LIST(chart) groups; // likewise
  void *by_name;      // the series again, in a tree of <search.h>
  size_t histogram_count;
  int64_t newest_tick; // -1 if there is none
};
