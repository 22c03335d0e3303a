// What stands between these two has C linkage, and is all that the shared library exports.
#pragma once

// clang-format off
#ifdef __cplusplus
#define MP_BEGIN_INTERFACE extern "C" { _Pragma("GCC visibility push(default)")
#define MP_END_INTERFACE _Pragma("GCC visibility pop") }
#else
#define MP_BEGIN_INTERFACE _Pragma("GCC visibility push(default)")
#define MP_END_INTERFACE _Pragma("GCC visibility pop")
#endif
// clang-format on
