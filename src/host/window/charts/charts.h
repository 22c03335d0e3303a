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

// Draws the charts as of `tick`, inside `box` and with no background. In less than their full
// height they shrink, at last to one line each; those that still do not fit are counted.
void charts_draw(const charts *self, overlay *ui, area box, int64_t tick);

// Moves on by `steps` charts, or back, so that those that did not fit can be seen.
void charts_scroll(charts *self, int steps);
