// Drops a file on a window as a file manager does, by the XDND protocol.
// Usage: drop WINDOW_ID ABSOLUTE_PATH
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>

enum { XDND_VERSION = 5 };

static Display *display;
static Window source, destination;

static Atom atom(const char *name) {
  return XInternAtom(display, name, False);
}

static void tell(const char *message, long second, long third, long fifth) {
  XEvent event = {.xclient = {.type = ClientMessage,
                              .window = destination,
                              .message_type = atom(message),
                              .format = 32,
                              .data.l = {(long)source, second, third, 0, fifth}}};
  XSendEvent(display, destination, False, NoEventMask, &event);
}

static void hand_over(const XSelectionRequestEvent *request, const char *path) {
  char *address = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&address, &length);
  fputs("file://", stream);
  for (; *path; path++) fprintf(stream, *path == '/' ? "%c" : "%%%02X", (unsigned char)*path);
  fputs("\r\n", stream);
  fclose(stream);
  XChangeProperty(display, request->requestor, request->property, request->target, 8,
                  PropModeReplace, (unsigned char *)address, (int)length);
  free(address);
  XEvent event = {.xselection = {.type = SelectionNotify,
                                 .requestor = request->requestor,
                                 .selection = request->selection,
                                 .target = request->target,
                                 .property = request->property,
                                 .time = request->time}};
  XSendEvent(display, request->requestor, False, NoEventMask, &event);
}

int main(int count, char **arguments) {
  if (count != 3 || !(display = XOpenDisplay(NULL))) return 2;
  destination = strtoul(arguments[1], NULL, 10);
  source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
  tell("XdndEnter", (long)XDND_VERSION << 24, (long)atom("text/uri-list"), 0);
  tell("XdndPosition", 0, 50 << 16 | 50, (long)atom("XdndActionCopy"));
  for (XEvent event;;) {
    XNextEvent(display, &event);
    if (event.type == SelectionRequest) hand_over(&event.xselectionrequest, arguments[2]);
    if (event.type != ClientMessage) continue;
    if (event.xclient.message_type == atom("XdndFinished")) return XCloseDisplay(display);
    if (event.xclient.message_type == atom("XdndStatus")) tell("XdndDrop", 0, CurrentTime, 0);
  }
}
