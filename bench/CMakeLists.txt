# The peers that are written in C. The rest of the benchmarks are Lua; see run.lua.
