#include "set_check.h"

#include "spelling.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

void set_check_note(set_check *self, const options *chosen, const param_list *asked) {
  self->refused = false;
  for (size_t i = 0; i < chosen->setting_count; i++) {
    int index = param_list_find(asked, chosen->settings[i].name);
    if (index < 0) continue;
    self->asked[i] = true;
    self->refused |= !param_accepts(&asked->items[index], chosen->settings[i].setting);
  }
  if (chosen->setting_count && asked->count >= self->seen.count) self->seen = *asked;
}

// A new string that says what could have been meant.
static char *suggest(const param_list *seen, const char *word) {
  const char *names[MOST_PARAMS + 1] = {0};
  for (uint32_t i = 0; i < seen->count; i++) names[i] = seen->items[i].name;
  const char *nearest = nearest_name(word, names);
  if (nearest) return format("did you mean '%s'?", nearest);
  if (!seen->count) return format("it asked for none");
  char *text = format("it has '%s'", names[0]);
  for (uint32_t i = 1; i < seen->count; i++) {
    char *longer = format("%s, '%s'", text, names[i]);
    free(text);
    text = longer;
  }
  return text;
}

// Names each setting that was not asked for. Returns the first message as a new string, or NULL.
static char *name_unasked(const set_check *self, const options *chosen, const char *how) {
  char *first = NULL;
  for (size_t i = 0; i < chosen->setting_count; i++) {
    if (self->asked[i]) continue;
    const char *name = chosen->settings[i].name;
    char *hint = suggest(&self->seen, name);
    char *message = format("--set: the scene %s for a param '%s'; %s", how, name, hint);
    complain("%s", message);
    if (!first) first = printable(message, strlen(message));
    free(hint), free(message);
  }
  return first;
}

char *set_check_warn(set_check *self, const options *chosen) {
  if (self->warned) return NULL;
  self->warned = true;
  return name_unasked(self, chosen, "has not yet asked");
}

bool set_check_finish(const set_check *self, const options *chosen) {
  char *message = name_unasked(self, chosen, "never asked");
  bool all_asked = !message;
  free(message);
  return all_asked;
}
