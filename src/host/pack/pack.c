#include "pack.h"

#include "gather.h"
#include "output.h"
#include "sections.h"
#include "tokens.h"
#include "unpack.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char heading[] =
    "-- A Moonpool scene, packed with its modules. They come first, and the scene last.\n"
    "-- Edit any of it, but keep the two lines around each module as they are.\n\n";

// The scene's file as it was read, which may be a packed one itself.
typedef struct original {
  char *text;
  section_list sections;
} original;

// A new string. Lua reads every line break as LF, in strings too, so this changes no meaning.
static char *with_plain_breaks(const char *text, size_t length) {
  char *copy = allocate_zeroed(length + 1), *end = copy;
  for (const char *letter = text; letter < text + length;) {
    size_t line_break = line_break_length(letter);
    *end++ = (char)(line_break ? '\n' : *letter);
    letter += line_break ? line_break : 1;
  }
  return copy;
}

static bool write_module(FILE *stream, const source *file, const original *scene) {
  const section *part = section_named(&scene->sections, file->module);
  char *body = part ? with_plain_breaks(part->body, (size_t)(part->body_end - part->body))
                    : with_plain_breaks(file->text, file->length);
  const char *problem = section_write(stream, file->module, part ? part->file : file->chunk, body);
  fputc('\n', stream);
  free(body);
  if (!problem) return true;
  char *name = printable(file->module, strlen(file->module));
  complain("cannot pack module '%s': %s", name, problem);
  free(name);
  return false;
}

// Leaves out what an earlier packing added, so that packing again gives the same file.
static void write_scene(FILE *stream, const original *scene) {
  const char *text = scene->text;
  if (strncmp(text, heading, strlen(heading)) == 0) text += strlen(heading);
  for (size_t i = 0; i < scene->sections.count; i++) {
    const section *part = &scene->sections.items[i];
    fwrite(text, 1, (size_t)(part->start - text), stream);
    text = part->end + (*part->end == '\n');
  }
  fputs(text, stream);
}

static int compare_names(const void *a, const void *b) {
  return strcmp((*(source *const *)a)->module, (*(source *const *)b)->module);
}

static bool write_all(FILE *stream, version *files, const original *scene) {
  // The scene's name is empty, so it stays first.
  qsort(files->sources.items, files->sources.count, sizeof(source *), compare_names);
  size_t written = 0;
  for (size_t i = 1; i < files->sources.count; i++) {
    if (files->sources.items[i]->problem) continue;
    if (!written++) fputs(heading, stream);
    if (!write_module(stream, files->sources.items[i], scene)) return false;
  }
  write_scene(stream, scene);
  return true;
}

// Writes the text only if Moonpool could run it.
static bool save(const char *path, const char *text, size_t length) {
  section_list sections;
  char *problem = sections_find(text, &sections);
  sections_free(&sections);
  output file;
  bool opened = !problem && output_open(&file, (destination){.name = path});
  if (problem) complain("cannot write %s: %s", path, problem);
  free(problem);
  if (opened) fwrite(text, 1, length, file.stream);
  return opened && output_commit(&file);
}

static bool write_packed(const char *path, version *files, const original *scene) {
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&text, &length);
  bool composed = stream && write_all(stream, files, scene);
  if (!stream || ferror(stream) | fclose(stream)) {
    complain("out of memory");
    composed = false;
  }
  bool saved = composed && save(path, text, length);
  free(text);
  return saved;
}

static bool spares_sources(const char *path, const version *files) {
  struct stat target, about;
  if (files->bundled || stat(path, &target) != 0) return true;
  for (size_t i = 0; i < files->sources.count; i++) {
    const char *other = files->sources.items[i]->path;
    if (!other || stat(other, &about) != 0) continue;
    if (about.st_dev != target.st_dev || about.st_ino != target.st_ino) continue;
    complain("cannot write %s: it is one of the scene's own files", path);
    return false;
  }
  return true;
}

int run_pack(const options *chosen, version *files) {
  const source *file = version_source(files, "");
  original scene = {with_plain_breaks(file->text ? file->text : "", file->length)};
  unpack(files);
  // Whatever is wrong with the file, running it reports.
  free(sections_find(scene.text, &scene.sections));
  int status = gather_modules(chosen, files);
  bool packed = !status && spares_sources(chosen->output, files) &&
                write_packed(chosen->output, files, &scene);
  sections_free(&scene.sections);
  free(scene.text);
  return packed || status ? status : EXIT_SCENE_ERROR;
}
