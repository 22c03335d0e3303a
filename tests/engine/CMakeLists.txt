foreach(name zones zone_properties members allocation impacts walls driven_contacts resting piles
    jams mayhem contact_reference contact_properties rods springs cloth link_contacts link_loads link_mayhem)
  add_unit_test(${name} engine)
endforeach()
add_unit_test(law engine shared_math)
add_unit_test(attraction engine shared_math)
add_unit_test(queries engine)
add_unit_test(trails engine)
add_unit_test(changes engine)
