// The window's panels, one to a file. Each call draws one and acts on what the pointer did to it.
#pragma once

#include "app.h"

// Runs them all into a fresh overlay.
void panels_run(app *self);

void time_bar_run(app *self, area box);
void side_panel_run(app *self, area box);
bool side_panel_has_contents(const app *self);

// These float over the scene, and take no clicks.
void help_panel_draw(app *self, area room);
void body_panel_draw(app *self, area room);

// So do these, which take their height off the top of `room`.
void timing_panel_draw(app *self, area *room);
void arrow_legend_draw(app *self, area *room);

// Takes in the times of the scene's newest tick.
void timing_take_tick(timing *self, const session *live);
void timing_take_painting(timing *self, double seconds);

// Asks the scene for the arrows and the body that the user wants to see.
void body_panel_follow_pointer(app *self, double now);
