add_subdirectory(library)

add_library(script STATIC heap.c native.c plotting.c params.c runtime.c sandbox.c shortcuts.c
  inspect/fields.c inspect/forces.c inspect/inspector.c inspect/marks.c
  concatenation.c fingerprint.c prototype.c members/hash.c
  law/builtins.c law/instructions.c law/law.c law/math.c law/operators.c law/paths.c law/program.c
  law/tables.c law/tampering.c law/values.c law/vector.c
  members/body.c members/classes.c members/hooks.c members/link.c members/look.c members/object.c
  members/options.c members/pick.c members/properties.c members/step.c members/wall.c
  members/queries.c members/trail.c members/world.c members/zone.c
  process/arena.c process/checkpoints.c process/connection.c process/interrupt.c process/pool.c
  process/confinement.c process/process.c process/report.c process/shortage.c)
target_include_directories(script PUBLIC public PRIVATE . inspect law members process)
target_link_libraries(script PRIVATE engine frame lua script_library PkgConfig::libuv
  PkgConfig::libseccomp)
target_link_options(script INTERFACE LINKER:--wrap=lua_resume)

# See concatenation.c, process/shortage.c and shortcuts.c.
foreach(name luaT_tryconcatTM luaD_throw luaC_fullgc
    luaT_trybinTM luaT_trybinassocTM luaT_trybiniTM luaT_callTMres luaT_callTM)
  target_link_options(script INTERFACE LINKER:--wrap=${name} LINKER:--undefined=__wrap_${name})
endforeach()

# library/CMakeLists.txt gives the reason.
set_source_files_properties(shortcuts.c members/properties.c PROPERTIES
  COMPILE_OPTIONS -fno-tree-slp-vectorize)
