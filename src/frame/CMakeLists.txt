add_library(frame STATIC draw_list.c embedded.c histogram.c inspection.c param_list.c plot_list.c
  profile.c spelling.c)
target_include_directories(frame PUBLIC .)

function(embed name folder ending)
  set(folder ${PROJECT_SOURCE_DIR}/${folder})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.c)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.${ending})
  # Touched only when the list changes, so that a deleted file leaves the binary too.
  file(CONFIGURE OUTPUT ${output}.list CONTENT "${files}" @ONLY)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} -DENDING=${ending}
      -DOUTPUT=${output} -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${files} ${output}.list embed.cmake VERBATIM)
  target_sources(frame PRIVATE ${output})
endfunction()

embed(lib scripts/lib lua)
embed(scenes scripts/scenes lua)
embed(pictures docs/images/gallery png)
embed(starter scripts/starter lua)
embed(settings scripts/starter json)
embed(types scripts/types lua)
