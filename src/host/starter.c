#include "starter.h"

#include "interruption.h"
#include "version.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define DEFINITIONS ".moonpool" // as scripts/starter/luarc.json names it

enum { LONGEST_READ = 1 << 20 };

typedef struct job {
  char *scene, *folder; // the folder is empty, or ends in a slash
  LIST(char *) made;    // files and folders, to take back after a failure
  bool has_other_definitions;
  char *unaware_settings; // a file of the user's that does not name the definitions
} job;

static bool exists(const char *path) {
  struct stat about;
  return lstat(path, &about) == 0;
}

// The start of a regular file, as a new string; empty if it cannot be read. It has no carriage
// returns, which a checkout on Windows adds.
static char *read_start(const char *path) {
  char *text = allocate_zeroed(LONGEST_READ + 1);
  struct stat about;
  FILE *stream = !stat(path, &about) && S_ISREG(about.st_mode) ? fopen(path, "rbe") : NULL;
  if (!stream) return text;
  char *end = text;
  for (int letter; end < text + LONGEST_READ && (letter = getc(stream)) != EOF;) {
    if (letter != '\r') *end++ = (char)letter;
  }
  fclose(stream);
  return text;
}

// Makes those of the folders that lead to `path` which are missing.
static bool make_folders(job *self, const char *path) {
  for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
    char *folder = format("%.*s", (int)(slash - path), path);
    if (exists(folder)) {
      free(folder);
    } else if (mkdir(folder, 0777) == 0) {
      list_push(self->made, folder);
    } else {
      complain("cannot make the folder %s: %s", folder, strerror(errno));
      free(folder);
      return false;
    }
  }
  return true;
}

static bool write_new(job *self, const char *path, const embedded_file *contents) {
  if (!make_folders(self, path)) return false;
  FILE *stream = fopen(path, "wbxe");
  if (stream) {
    list_push(self->made, format("%s", path));
    fwrite(contents->text, 1, contents->length, stream);
    if (!(ferror(stream) | fclose(stream))) return true;
  }
  complain("cannot write %s: %s", path,
           errno == EEXIST ? "it already exists, and new never overwrites; choose another name"
                           : strerror(errno));
  return false;
}

static bool write_definitions(job *self) {
  bool written = true;
  for (const embedded_file *file = embedded_types; written && file->name; file++) {
    char *path = format("%s" DEFINITIONS "/%s.lua", self->folder, file->name);
    if (exists(path)) {
      char *text = read_start(path);
      self->has_other_definitions |= strcmp(text, file->text) != 0;
      free(text);
    } else {
      written = write_new(self, path, file);
    }
    free(path);
  }
  return written;
}

// A new .luarc.json would hide the user's .luarc.jsonc, so that counts as well.
static bool write_settings(job *self) {
  char *plain = format("%s.luarc.json", self->folder), *commented = format("%sc", plain);
  const char *own = exists(plain) ? plain : exists(commented) ? commented : NULL;
  bool written = own || write_new(self, plain, embedded_find(embedded_settings, "luarc"));
  char *text = own ? read_start(own) : NULL;
  if (own && !strstr(text, DEFINITIONS)) self->unaware_settings = format("%s", own);
  free(plain), free(commented), free(text);
  return written;
}

// A new string, which a shell reads as this path and Moonpool not as an option.
static char *as_argument(const char *path) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  bool quoted = path[strspn(path, plain)];
  char *word = allocate_zeroed(4 * strlen(path) + sizeof "'./'"), *end = word;
  end = stpcpy(stpcpy(end, quoted ? "'" : ""), *path == '-' ? "./" : "");
  for (; *path; path++) end = stpcpy(end, *path == '\'' ? "'\\''" : (char[]){*path, 0});
  stpcpy(end, quoted ? "'" : "");
  return word;
}

static void report(const job *self) {
  char *argument = as_argument(self->scene);
  char *text = format("Wrote %s. Run it, then edit it and save while it runs:\n\n"
                      "  moonpool %s\n\n"
                      "For completion, open its folder in an editor with lua-language-server.\n",
                      self->scene, argument);
  char *shown = printable(text, strlen(text));
  fputs(shown, stdout);
  free(argument), free(text), free(shown);
  if (self->unaware_settings) {
    complain("kept your %s; for completion, add this to it:\n"
             "  \"workspace.library\": [\"" DEFINITIONS "\"]",
             self->unaware_settings);
  }
  if (self->has_other_definitions) {
    complain("kept the definitions in %s" DEFINITIONS ", which are not this version's; "
             "delete that folder, and the next `moonpool new` there writes them afresh",
             self->folder);
  }
}

static const embedded_file *find_original(const char *name) {
  if (!name) return embedded_find(embedded_starter, "scene");
  const embedded_file *found = embedded_find(embedded_scenes, name);
  if (found) return found;
  const char *meant = bundled_nearest(name);
  char *hint = meant ? format("; did you mean '%s'?", meant) : format("%s", "");
  complain("--from: there is no bundled scene '%s' (see `moonpool list`)%s", name, hint);
  free(hint);
  return NULL;
}

int run_new(const options *chosen) {
  const embedded_file *original = find_original(chosen->original);
  if (!original) return EXIT_USAGE;
  const char *path = chosen->scene, *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  if (!name[strspn(name, ".")]) {
    complain("new needs the name of a file, such as pool.lua, not '%s'", path);
    return EXIT_USAGE;
  }
  const char *ending = strrchr(name, '.');
  job self = {format(ending && strcasecmp(ending, ".lua") == 0 ? "%s" : "%s.lua", path),
              format("%.*s", (int)(name - path), path)};
  interruption_catch();
  bool written =
      write_new(&self, self.scene, original) && write_definitions(&self) && write_settings(&self);
  if (written) report(&self);
  for (size_t i = self.made.count; i-- > 0;) {
    if (!written) remove(self.made.items[i]);
    free(self.made.items[i]);
  }
  free(self.made.items), free(self.scene), free(self.folder), free(self.unaware_settings);
  return written ? 0 : EXIT_SCENE_ERROR;
}
