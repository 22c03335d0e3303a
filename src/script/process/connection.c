#include "connection.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <unistd.h>

// Moves every byte of the parts, with readv or writev.
static void transfer(ssize_t (*move)(int, const struct iovec *, int), struct iovec *parts,
                     int count) {
  while (count) {
    ssize_t moved = parts->iov_len ? move(CONNECTION_DESCRIPTOR, parts, count) : 0;
    if (moved < 0 && errno == EINTR) continue;
    if (moved < 0 || (moved == 0 && parts->iov_len)) _exit(0);
    for (; count && (size_t)moved >= parts->iov_len; parts++, count--) {
      moved -= (ssize_t)parts->iov_len;
    }
    if (count) *parts = (struct iovec){(char *)parts->iov_base + moved, parts->iov_len - moved};
  }
}

void connection_receive(received_message *into) {
  message_head head = {0};
  transfer(readv, &(struct iovec){&head, sizeof head}, 1);
  if (head.length >= into->capacity) {
    free(into->bytes);
    into->capacity = (size_t)head.length + 1024;
    into->bytes = malloc(into->capacity);
    if (!into->bytes) _exit(1);
  }
  transfer(readv, &(struct iovec){into->bytes, head.length}, 1);
  into->bytes[head.length] = 0;
  into->kind = head.kind;
  into->length = head.length;
}

void connection_send(message_kind kind, const void *first, size_t first_length, const void *second,
                     size_t second_length) {
  message_head head = {kind, (uint32_t)(first_length + second_length)};
  struct iovec parts[] = {
      {&head, sizeof head}, {(void *)first, first_length}, {(void *)second, second_length}};
  transfer(writev, parts, 3);
}
