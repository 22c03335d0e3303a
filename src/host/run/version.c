#include "version.h"

#include "protocol.h"
#include "spelling.h"
#include "tokens.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

enum { LONGEST_MODULE_NAME = 400, MOST_MODULES = 4096 };

static uint64_t stamp_of(const char *path, bool *unfinished) {
  struct stat file = {0};
  *unfinished = stat(path, &file) != 0 || file.st_size == 0;
  const uint64_t parts[] = {file.st_ino, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec,
                            file.st_ctim.tv_nsec};
  uint64_t stamp = 0;
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    stamp = (stamp ^ stamp >> 29 ^ parts[i]) * 0x9e3779b97f4a7c15;
  }
  return stamp;
}

// Returns NULL, or why the file could not be read. All of a scene's files share one limit, since
// `require` can spell the same file in countless ways.
static const char *read_bytes(source *file, size_t room) {
  // Opening a pipe would otherwise wait for a writer.
  int descriptor = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
  if (!stream) return errno == ENOENT ? "there is no such file" : strerror(errno);
  struct stat about = {0};
  fstat(descriptor, &about);
  const char *problem = S_ISDIR(about.st_mode)    ? "this is a folder, not a .lua file"
                        : !S_ISREG(about.st_mode) ? "this is not a regular file"
                        : (size_t)about.st_size > room
                            ? "with this file the scene is larger than the limit of 32 MB"
                            : NULL;
  if (!problem) {
    file->text = allocate_zeroed((size_t)about.st_size + 1);
    file->length = fread(file->text, 1, (size_t)about.st_size, stream);
    if (ferror(stream)) problem = strerror(errno);
  }
  fclose(stream);
  return problem;
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// Leaves the text as Lua wants it, with every line where it was. Returns NULL, or why it cannot.
static const char *prepare_text(source *file) {
  const char *text = file->text;
  if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) {
    return "the file is saved as UTF-16; save it as UTF-8";
  }
  if (starts_with(text, "\033Lua")) return "this is compiled Lua; only source text can run";
  if (*text == '\033') return "the file starts with an escape character; a scene is Lua text";
  if (strlen(text) < file->length) return "the file is binary, or UTF-16; a scene is UTF-8 text";
  if (starts_with(text, "\xef\xbb\xbf")) text += 3;
  if (*text == '#') text += strcspn(text, "\r\n");
  if (!*file->module && !text[strspn(text, " \t\r\n")]) return "the file is empty";
  file->length -= (size_t)(text - file->text);
  memmove(file->text, text, file->length + 1);
  return NULL;
}

void source_tell(const source *file, int line, const char *kind, const char *message) {
  char *text = format("%s:%d: %s%s", file->path, line, kind, message);
  char *safe = printable(text, strlen(text));
  fprintf(stderr, "%s\n", safe);
  free(text), free(safe);
}

// Lua takes any bytes in a comment or a string, so such a file may well run, with its text garbled.
static void warn_unless_utf8(const source *file) {
  const utf8proc_uint8_t *text = (const utf8proc_uint8_t *)file->text;
  utf8proc_int32_t point;
  utf8proc_ssize_t at = 0, size = 1;
  while (text[at] && (size = utf8proc_iterate(text + at, -1, &point)) > 0) at += size;
  if (size > 0) return;
  scanner place = {file->text, 1};
  scanner_skip_to(&place, file->text + at);
  source_tell(file, place.line, "warning: ", "this line is not UTF-8; save the file as UTF-8");
}

static void refuse(source *file, char *problem) {
  free(file->text);
  file->text = NULL;
  file->length = 0;
  file->problem = problem;
}

static const char *load(const version *self, source *file) {
  size_t room = LARGEST_SOURCE;
  for (size_t i = 0; i < self->sources.count; i++) room -= self->sources.items[i]->length;
  bool unfinished;
  file->stamp = stamp_of(file->path, &unfinished);
  const char *problem = read_bytes(file, room);
  if (!problem) problem = prepare_text(file);
  if (!problem) warn_unless_utf8(file);
  return problem;
}

const char *version_name(const version *self) {
  const char *slash = strrchr(self->path, '/');
  return slash ? slash + 1 : self->path;
}

static void load_scene(const version *self, source *file) {
  file->path = format("%s", self->path);
  file->chunk = format("%s", version_name(self));
  if (self->bundled) {
    file->text = format("%s", self->bundled->text);
    file->length = self->bundled->length;
    return;
  }
  const char *problem = load(self, file);
  if (problem) refuse(file, format("%s", problem));
}

char *version_folder(const version *self) {
  char *path = realpath(self->path, NULL);
  if (!path) return format(".");
  *strrchr(path, '/') = 0;
  return path;
}

// Beside the file that the scene really is, and otherwise spelt as the user spelt the scene.
static char *path_beside(const version *self, const char *folder, const char *chunk) {
  struct stat link;
  if (!lstat(self->path, &link) && S_ISLNK(link.st_mode)) return format("%s/%s", folder, chunk);
  const char *slash = strrchr(self->path, '/');
  return format("%.*s%s", slash ? (int)(slash + 1 - self->path) : 0, self->path, chunk);
}

// Judges by as much of the path as exists, and counts a broken link as leading out, so that the
// answer does not tell a scene which files there are elsewhere.
static bool lies_outside(const char *folder, const char *chunk) {
  char *path = format("%s/%s", folder, chunk), *slash;
  struct stat about;
  while (lstat(path, &about) && (slash = strrchr(path, '/'))) *slash = 0;
  char *real = realpath(*path ? path : "/", NULL);
  bool inside = real && starts_with(real, folder) && strchr("/", real[strlen(folder)]);
  free(path), free(real);
  return !inside;
}

// "a.b" is a/b.lua, or failing that a/b/init.lua.
static void locate_module(const version *self, const char *folder, source *file) {
  char *stem = format("%s", file->module + strspn(file->module, "./"));
  for (char *dot; (dot = strchr(stem, '.'));) *dot = '/';
  char *in_folder = format("%s/%s/init.lua", folder, stem),
       *plain = format("%s/%s.lua", folder, stem);
  bool is_folder = access(plain, F_OK) != 0 && access(in_folder, F_OK) == 0;
  file->chunk = format(is_folder ? "%s/init.lua" : "%s.lua", stem);
  file->path = path_beside(self, folder, file->chunk);
  free(stem), free(in_folder), free(plain);
}

static void load_module(const version *self, source *file) {
  const char *name = file->module;
  if (self->bundled || strstr(name, "..") || *name == '/') {
    refuse(file, format(self->bundled ? "there is no module '%s'"
                                      : "module '%s' is outside the scene's folder",
                        name));
    return;
  }
  char *folder = version_folder(self);
  locate_module(self, folder, file);
  bool is_outside = lies_outside(folder, file->chunk);
  free(folder);
  if (is_outside) {
    bool unfinished;
    file->stamp = stamp_of(file->path, &unfinished);
    refuse(file, format("cannot require '%s': a link is broken or leads out of the scene's folder",
                        name));
    return;
  }
  const char *problem = load(self, file);
  if (!problem) return;
  const char *ending = strrchr(name, '.');
  const char *hint = ending && strcmp(ending, ".lua") == 0 ? " (leave out the .lua)" : "";
  refuse(file, format("cannot require '%s'%s: %s: %s", name, hint, file->path, problem));
}

const source *version_source(version *self, const char *module) {
  static const source too_long = {.problem = "a module's name is over the limit of 400 bytes"},
                      too_many = {.problem = "the scene is past the limit of 4096 modules"};
  if (strlen(module) > LONGEST_MODULE_NAME) return &too_long;
  for (size_t i = 0; i < self->sources.count; i++) {
    if (strcmp(self->sources.items[i]->module, module) == 0) return self->sources.items[i];
  }
  if (self->sources.count > MOST_MODULES) return &too_many;
  source *file = allocate_zeroed(sizeof *file);
  file->module = format("%s", module);
  *module ? load_module(self, file) : load_scene(self, file);
  list_push(self->sources, file);
  return file;
}

const source *version_chunk(const version *self, const char *chunk) {
  for (size_t i = 0; i < self->sources.count; i++) {
    const source *file = self->sources.items[i];
    if (file->chunk && strcmp(file->chunk, chunk) == 0) return file;
  }
  return NULL;
}

static version *create(char *path, const embedded_file *bundled) {
  version *self = allocate_zeroed(sizeof *self);
  *self = (version){.references = 1, .path = path, .bundled = bundled};
  return self;
}

version *version_of_file(const char *path) {
  return create(format("%s", path), NULL);
}

version *version_of_bundled(const embedded_file *scene) {
  return create(format("%s.lua", scene->name), scene);
}

const char *bundled_nearest(const char *word) {
  LIST(const char *) names = {0};
  for (const embedded_file *file = embedded_scenes; file->name; file++)
    list_push(names, file->name);
  list_push(names, NULL);
  const char *nearest = nearest_name(word, names.items);
  free(names.items);
  return nearest;
}

// A new string that says why there is no such scene, and what could have been meant.
static char *describe_missing(const char *scene) {
  char *with_ending = format("%s.lua", scene);
  const char *meant = access(with_ending, F_OK) ? bundled_nearest(scene) : with_ending;
  const char *problem = "there is no such file, nor such a bundled scene (see `moonpool list`)";
  char *text = meant ? format("%s; did you mean '%s'?", problem, meant) : format("%s", problem);
  free(with_ending);
  return text;
}

version *version_open(const char *scene) {
  struct stat about;
  int error = stat(scene, &about) ? errno : 0;
  if (!error && !S_ISDIR(about.st_mode)) return version_of_file(scene);
  const embedded_file *bundled = embedded_find(embedded_scenes, scene);
  if (bundled) return version_of_bundled(bundled);
  char *problem = error == ENOENT
                      ? describe_missing(scene)
                      : format("%s", error ? strerror(error) : "this is a folder, not a .lua file");
  char *line = format("%s: %s", scene, problem), *shown = printable(line, strlen(line));
  fprintf(stderr, "%s\n", shown);
  free(problem), free(line), free(shown);
  return NULL;
}

version *version_next(const version *self) {
  return create(format("%s", self->path), self->bundled);
}

version *version_keep(version *self) {
  self->references++;
  return self;
}

static void release_source(source *file) {
  if (file->sharers--) return;
  free(file->module), free(file->chunk), free(file->path), free(file->text), free(file->problem);
  free(file);
}

static bool are_alike(const source *a, const source *b) {
  return a->stamp == b->stamp && a->text && b->text && strcmp(a->module, b->module) == 0 &&
         strcmp(a->path, b->path) == 0 && strcmp(a->text, b->text) == 0;
}

void version_share(version *self, const version *other) {
  for (size_t i = 0; i < self->sources.count; i++) {
    for (size_t k = 0; k < other->sources.count; k++) {
      source *twin = other->sources.items[k];
      if (self->sources.items[i] == twin || !are_alike(self->sources.items[i], twin)) continue;
      twin->sharers++;
      release_source(self->sources.items[i]);
      self->sources.items[i] = twin;
      break;
    }
  }
}

void version_release(version *self) {
  if (!self || --self->references) return;
  for (size_t i = 0; i < self->sources.count; i++) release_source(self->sources.items[i]);
  free(self->sources.items);
  free(self->path);
  free(self);
}

uint64_t version_changes(const version *self, bool *unfinished) {
  uint64_t changes = 0;
  *unfinished = false;
  for (size_t i = 0; !self->bundled && i < self->sources.count; i++) {
    const source *file = self->sources.items[i];
    bool missing = false;
    uint64_t stamp = file->path ? stamp_of(file->path, &missing) : file->stamp;
    if (stamp == file->stamp) continue;
    changes = (changes * 31 + stamp) | 1;
    *unfinished |= missing;
  }
  return changes;
}

const char *bundled_summary(const embedded_file *scene, int *length) {
  const char *summary = scene->text + strspn(scene->text, "- ");
  *length = (int)strcspn(summary, "\r\n");
  return summary;
}
