add_library(script_library STATIC
  color.c color_names.c draw.c errors.c identity.c noise.c order.c pen.c random.c
  sort.c style.c vector.c vector_methods.c wrapped_math.c)
target_include_directories(script_library PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(script_library PUBLIC lua frame shared_math)

# Packing a vector's two doubles into one register goes through memory, and stalls.
target_compile_options(script_library PRIVATE -fno-tree-slp-vectorize)

# Sends every call of these, Lua's own included, to wrapped_math.c and identity.c. Lua's archive
# comes after ours on the command line, so the linker has to be told that the wrappers are wanted.
foreach(name pow exp log log2 log10 sin cos sincos tan asin acos atan2 sinh cosh tanh
    luaS_hash luaS_new lua_topointer)
  target_link_options(script_library INTERFACE
    LINKER:--wrap=${name} LINKER:--undefined=__wrap_${name})
endforeach()
