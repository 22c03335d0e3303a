add_unit_test(draw script_library)
add_unit_test(library script_library)
add_unit_test(slots script_library)

add_executable(script_rig rig.c)
target_include_directories(script_rig PRIVATE $<TARGET_PROPERTY:script,INCLUDE_DIRECTORIES>)
target_link_libraries(script_rig PRIVATE script script_library)
foreach(name fingerprint swap)
  add_test(NAME script/${name} COMMAND script_rig ${name}_test.lua
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
foreach(name inspection checkpoints)
  add_unit_test(${name} script script_library)
  target_include_directories(script_${name}_test PRIVATE
    $<TARGET_PROPERTY:script,INCLUDE_DIRECTORIES>)
endforeach()
if(NOT MOONPOOL_SANITIZE)
  add_unit_test(confinement script frame)
  target_include_directories(script_confinement_test PRIVATE
    $<TARGET_PROPERTY:script,INCLUDE_DIRECTORIES>)
endif()
