// The live charts of one run: what it has plotted, in bounded memory, drawn as of any tick.
#pragma once

#include "overlay.h"
#include "plot_list.h"

typedef struct charts charts;

charts *charts_create(void);
void charts_destroy(charts *self);

// Takes whole ticks. Those that it already has are skipped, so a replay may bring them again.
void charts_take(charts *self, plot_reader points);

// Forgets what was plotted after `tick`; with -1, everything.
void charts_rewind(charts *self, int64_t tick);
void charts_clear(charts *self);

// The charts of the whole run, so that a layout does not jump while the timeline is dragged.
size_t charts_count(const charts *self);

// The height at which all the charts have their full size.
float charts_height(const charts *self);

// Draws the charts as of `tick`, inside `box` and with no background. They shrink to fit, to three
// quarters of their height or less. The box may reach out of the window, as a scrolled one does:
// charts that are out of sight cost nothing.
void charts_draw(const charts *self, overlay *ui, area box, int64_t tick);
