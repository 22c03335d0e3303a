add_unit_test(draw script_library)
add_unit_test(library script_library)
