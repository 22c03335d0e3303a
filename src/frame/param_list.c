#include "param_list.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_sensible(const param *self) {
  return self->kind <= PARAM_BOOLEAN && self->min < self->max && isfinite(self->min) &&
         isfinite(self->max) && self->value >= self->min && self->value <= self->max &&
         isfinite(self->default_value) && isfinite(self->step) && self->step >= 0;
}

void param_list_read(param_list *into, const param_list *untrusted) {
  uint32_t count = untrusted->count;
  into->count = 0;
  for (uint32_t i = 0; i < count && i < MOST_PARAMS; i++) {
    param *copy = &into->items[into->count];
    *copy = untrusted->items[i];
    copy->name[LONGEST_PARAM_NAME] = 0;
    into->count += is_sensible(copy);
  }
}

int param_list_find(const param_list *self, const char *name) {
  for (uint32_t i = 0; i < self->count; i++) {
    if (strcmp(self->items[i].name, name) == 0) return (int)i;
  }
  return -1;
}

// An integer default alone does not say that fractions are wrong: a mass may be written as 1.
static bool must_be_whole(const param *self) {
  return self->kind == PARAM_INTEGER && self->step > 0;
}

const char *param_expects(const param *self) {
  if (self->kind == PARAM_BOOLEAN) return "true or false";
  return must_be_whole(self) ? "a whole number" : "a number";
}

bool param_accepts(const param *self, param_setting setting) {
  if (self->kind == PARAM_BOOLEAN) return setting.kind == PARAM_BOOLEAN;
  return setting.kind == PARAM_NUMBER &&
         (!must_be_whole(self) || setting.value == floor(setting.value));
}

void param_apply(param *self, param_setting setting) {
  self->is_set = param_accepts(self, setting);
  self->value = self->is_set ? setting.value : self->default_value;
  self->min = fmin(self->min, self->value);
  self->max = fmax(self->max, self->value);
}

// So that three steps of 0.1 are the 0.3 that --set would give.
static double tidy(double value) {
  char digits[32];
  snprintf(digits, sizeof digits, "%.14g", value);
  return strtod(digits, NULL);
}

double param_snap(const param *self, double value) {
  // Without a step, a round one that cuts the range into 100 to 1000 parts.
  double step = self->step ? self->step : pow(10, floor(log10(self->max / 100 - self->min / 100)));
  if (self->kind != PARAM_NUMBER && !self->step) step = 1;
  double origin = self->step ? self->min : 0;
  double snapped = origin + round((value - origin) / step) * step;
  if (self->kind != PARAM_NUMBER) {
    snapped = round(snapped);
  } else {
    snapped = fabs(snapped) < 1e-9 * fmin(step, fabs(origin)) ? 0 : tidy(snapped);
  }
  return fmin(fmax(snapped, self->min), self->max) + 0.0; // never NaN or -0
}
