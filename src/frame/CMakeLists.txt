add_library(frame STATIC draw_list.c embedded.c histogram.c inspection.c param_list.c plot_list.c
  profile.c spelling.c)
target_include_directories(frame PUBLIC .)

foreach(name lib scenes)
  set(folder ${PROJECT_SOURCE_DIR}/scripts/${name})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.c)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.lua)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFOLDER=${folder} -DOUTPUT=${output}
      -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS ${files} embed.cmake VERBATIM)
  target_sources(frame PRIVATE ${output})
endforeach()
