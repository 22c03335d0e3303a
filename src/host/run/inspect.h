// Looking into a live scene, paused or not.
#pragma once

#include "session.h"

// Holds until the next call. Cheap when nothing has changed, so call it for every frame.
void session_inspect(session *self, inspection_request request);

// The answer for the picture on show, never NULL. It changes only while the session or libuv runs.
const inspection *session_inspection(const session *self);
