// Pipes raw pictures to an ffmpeg process, which writes the output's draft.
#include "encoder.h"
#include "interruption.h"
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MISSING "video needs the ffmpeg program, which is not on the PATH; install it, or use .gif"
#define LEAST_RATE 24.0
#define GREATEST_RATE 60.0

typedef struct video {
  pid_t process; // 0 once it has ended
  FILE *pipe, *errors;
  size_t count; // of pixels in a picture
  char reason[300];
} video;

// In a process group of its own, so that Ctrl+C lets the host end the file in order. Returns an
// error number.
static int spawn(pid_t *process, char **words, int input, int errors) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  if (input >= 0) posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, errors >= 0 ? errors : STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETPGROUP);
  int error = posix_spawnp(process, words[0], &files, &settings, words, environ);
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

static const char *check(void) {
  pid_t process;
  if (spawn(&process, (char *[]){"ffmpeg", "-version", NULL}, -1, -1)) return MISSING;
  waitpid(process, NULL, 0);
  return NULL;
}

static int spawn_encoder(video *self, const output *file, film_shape shape, const char *codec,
                         int input) {
  char *line = format("ffmpeg -loglevel error -xerror -y -f rawvideo -pixel_format rgb0 "
                      "-video_size %dx%d -framerate %.9g -i pipe:0 "
                      "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 "
                      "-color_primaries bt709 -color_trc iec61966-2-1 -color_range tv %s",
                      shape.width, shape.height, shape.units, codec);
  LIST(char *) words = {0};
  for (char *rest = line; rest;) list_push(words, strsep(&rest, " "));
  // The prefix keeps a name from being read as an option or a protocol.
  char *target = format("file:%s", file->draft ? file->draft : file->path);
  list_push(words, target);
  list_push(words, NULL);
  int error = spawn(&self->process, words.items, input, fileno(self->errors));
  free(words.items), free(target), free(line);
  return error;
}

static const char *start(void **state, const output *file, film_shape shape, const char *codec) {
  video *self = *state = allocate_zeroed(sizeof *self);
  self->count = (size_t)shape.width * shape.height;
  self->errors = output_scratch(NULL);
  int ends[2];
  if (!self->errors || pipe2(ends, O_CLOEXEC)) return strerror(errno);
  self->pipe = fdopen(ends[1], "wb");
  int error = self->pipe ? spawn_encoder(self, file, shape, codec, ends[0]) : errno;
  close(ends[0]);
  return error ? strerror(error) : NULL;
}

static const char *start_mp4(void **state, const output *file, film_shape shape) {
  return start(state, file, shape,
               "-c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4");
}

static const char *start_webm(void **state, const output *file, film_shape shape) {
  return start(state, file, shape,
               "-c:v libvpx-vp9 -deadline realtime -cpu-used 6 -row-mt 1 -crf 24 -b:v 0 -f webm");
}

// Some versions of ffmpeg exit with 0 after failing to end the file, so any message is a failure.
static const char *finish(void *state) {
  video *self = state;
  bool sent = !ferror(self->pipe);
  sent &= !fclose(self->pipe);
  self->pipe = NULL;
  int status = -1;
  waitpid(self->process, &status, 0);
  self->process = 0;
  char line[256] = "it stopped without a message";
  bool complained = !fseek(self->errors, 0, SEEK_SET) && fgets(line, sizeof line, self->errors);
  if (sent && !status && !complained) return NULL;
  snprintf(self->reason, sizeof self->reason, "ffmpeg failed: %.*s", (int)strcspn(line, "\n"),
           line);
  return self->reason;
}

// One tick of a slow clock can be thousands of frames, which Ctrl+C does not wait for.
static const char *add(void *state, const uint32_t *pixels, int64_t time) {
  video *self = state;
  for (int64_t i = 0; i < time && (i < (int64_t)GREATEST_RATE || !interruption_came()); i++) {
    if (fwrite(pixels, sizeof *pixels, self->count, self->pipe) < self->count) return finish(self);
  }
  return NULL;
}

static void destroy(void *state) {
  video *self = state;
  if (self->process) kill(self->process, SIGKILL), waitpid(self->process, NULL, 0);
  if (self->pipe) fclose(self->pipe);
  if (self->errors) fclose(self->errors);
  free(self);
}

// A whole number of frames to a tick keeps motion even.
static double frame_rate(double ticks_a_second) {
  return fmin(GREATEST_RATE, ticks_a_second * ceil(LEAST_RATE / ticks_a_second));
}

// H.264 in the form that all players take has no odd sizes.
const encoder MP4_ENCODER = {".mp4", 2, 1, frame_rate, check, start_mp4, add, finish, destroy};
const encoder WEBM_ENCODER = {".webm", 1, 1, frame_rate, check, start_webm, add, finish, destroy};
