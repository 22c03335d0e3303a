foreach(name zones zone_properties members allocation)
  add_unit_test(${name} engine)
endforeach()
