#include "child.h"

#include "support.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <uv.h>

enum { READ_SIZE = 1 << 16, LARGEST_REPLY = 1 << 17 };

struct child {
  uv_process_t process;
  uv_pipe_t connection;
  child_listener listener;
  shared_memory *shared;
  LIST(char) received;
  int open_handles, status, signal;
  bool exited, drained, closed;
};

static void on_closed(uv_handle_t *handle) {
  child *self = handle->data;
  if (--self->open_handles) return;
  if (self->shared) munmap(self->shared, sizeof *self->shared);
  free(self->received.items);
  free(self);
}

static void report_end(child *self) {
  if (self->exited && self->drained && !self->closed) {
    self->listener.ended(self->listener.context, self->status, self->signal);
  }
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal) {
  child *self = process->data;
  self->status = (int)status;
  self->exited = true;
  self->signal = signal;
  uv_close((uv_handle_t *)process, on_closed);
  report_end(self);
}

static void offer_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
  (void)suggested;
  child *self = handle->data;
  list_reserve(self->received, self->received.count + READ_SIZE);
  *buffer = uv_buf_init(self->received.items + self->received.count, READ_SIZE);
}

static void hang_up(child *self) {
  self->drained = true;
  uv_read_stop((uv_stream_t *)&self->connection);
  child_signal(self, SIGKILL);
  report_end(self);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
  (void)buffer;
  child *self = stream->data;
  self->received.count += count > 0 ? (size_t)count : 0;
  size_t used = 0;
  message_head head = {0};
  while (!self->closed && self->received.count - used >= sizeof head) {
    memcpy(&head, self->received.items + used, sizeof head);
    if (head.length > self->received.count - used - sizeof head) break;
    self->listener.message(self->listener.context, head.kind,
                           self->received.items + used + sizeof head, head.length);
    used += sizeof head + head.length;
  }
  self->received.count -= used;
  memmove(self->received.items, self->received.items + used, self->received.count);
  fflush(stdout);
  if (!self->closed && (count < 0 || head.length > LARGEST_REPLY)) hang_up(self);
}

// The size is sealed: a scene that could shrink the memory could crash the host.
static int share_memory(child *self) {
  int descriptor = memfd_create("moonpool frames", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (descriptor < 0) return uv_translate_sys_error(errno);
  void *shared = MAP_FAILED;
  if (!ftruncate(descriptor, sizeof *self->shared) &&
      !fcntl(descriptor, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL)) {
    shared = mmap(NULL, sizeof *self->shared, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  }
  if (shared != MAP_FAILED) {
    self->shared = shared;
    return descriptor;
  }
  int error = uv_translate_sys_error(errno);
  close(descriptor);
  return error;
}

static int start_process(child *self, bool trusted, int memory) {
  uv_stdio_flags own = trusted ? UV_INHERIT_FD : UV_IGNORE;
  bool is_confined = CAN_CONFINE && !trusted;
  // Of the environment it needs only where this program's libraries are.
  const char *libraries = getenv("LD_LIBRARY_PATH");
  char *environment[] = {libraries ? format("LD_LIBRARY_PATH=%s", libraries) : NULL, NULL};
  uv_stdio_container_t streams[] = {
      {own, .data.fd = STDIN_FILENO},
      {own, .data.fd = STDOUT_FILENO},
      {is_confined ? UV_IGNORE : UV_INHERIT_FD, .data.fd = STDERR_FILENO},
      [CONNECTION_DESCRIPTOR] = {UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
                                 .data.stream = (uv_stream_t *)&self->connection},
      [SHARED_DESCRIPTOR] = {UV_INHERIT_FD, .data.fd = memory}};
  // This very program, even if a rebuild or an upgrade has replaced its file since.
  uv_process_options_t how = {.exit_cb = on_process_exit,
                              .file = "/proc/self/exe",
                              .args = (char *[]){"moonpool", SCENE_PROCESS_ARGUMENT, NULL},
                              .env = is_confined ? environment : NULL,
                              .stdio_count = sizeof streams / sizeof *streams,
                              .stdio = streams};
  int status = uv_spawn(uv_default_loop(), &self->process, &how);
  free(environment[0]);
  self->process.data = self;
  self->open_handles++;
  if (status) uv_close((uv_handle_t *)&self->process, on_closed);
  return status;
}

child *child_spawn(const configuration *settings, child_listener listener, const char **error) {
  child *self = allocate_zeroed(sizeof *self);
  self->listener = listener;
  uv_pipe_init(uv_default_loop(), &self->connection, false);
  self->connection.data = self;
  self->open_handles = 1;
  int memory = share_memory(self);
  int status = memory < 0 ? memory : start_process(self, settings->trusted, memory);
  if (memory >= 0) close(memory);
  if (status) {
    *error = uv_strerror(status);
    self->exited = true;
    child_close(self);
    return NULL;
  }
  uv_read_start((uv_stream_t *)&self->connection, offer_buffer, on_read);
  child_send(self, MESSAGE_CONFIGURE, settings, sizeof *settings, NULL, 0);
  return self;
}

void child_close(child *self) {
  self->closed = true;
  child_signal(self, SIGKILL);
  uv_close((uv_handle_t *)&self->connection, on_closed);
}

static void on_written(uv_write_t *request, int status) {
  (void)status; // a broken connection shows when it is read
  free(request);
}

void child_send(child *self, message_kind kind, const void *first, size_t first_length,
                const void *second, size_t second_length) {
  // A process that asks and never reads would make the answers pile up here.
  if (uv_stream_get_write_queue_size((uv_stream_t *)&self->connection) > LARGEST_MESSAGE) {
    child_signal(self, SIGKILL);
    return;
  }
  message_head head = {kind, (uint32_t)(first_length + second_length)};
  uv_write_t *request = allocate_zeroed(sizeof *request + sizeof head + head.length);
  char *bytes = (char *)(request + 1), *end = mempcpy(bytes, &head, sizeof head);
  if (first_length) end = mempcpy(end, first, first_length);
  if (second_length) end = mempcpy(end, second, second_length);
  uv_buf_t buffer = uv_buf_init(bytes, (unsigned)(end - bytes));
  if (uv_write(request, (uv_stream_t *)&self->connection, &buffer, 1, on_written)) free(request);
}

void child_signal(child *self, int signal) {
  if (!self->exited) uv_process_kill(&self->process, signal);
}

shared_memory *child_shared(const child *self) {
  return self->shared;
}
