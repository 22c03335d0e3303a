// Suggestions for error messages, in both processes.
#pragma once

// Of the NULL-terminated `names`, the one that `word` most likely misspells, or NULL.
const char *nearest_name(const char *word, const char *const *names);
