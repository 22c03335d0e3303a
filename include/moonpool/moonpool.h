// The Moonpool physics engine. It has no units, never aborts or prints, and gives the same bits for
// any thread count and instruction set. One world must not be used from two threads at once.
#pragma once

#include <moonpool/fields.h>
#include <moonpool/law.h>
#include <moonpool/members.h>
#include <moonpool/queries.h>
#include <moonpool/trails.h>
#include <moonpool/vector.h>
#include <moonpool/world.h>
