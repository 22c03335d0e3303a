# Whatever links this also compiles the host's support.c and overlay.c.
add_library(charts STATIC axis.c figure.c layout.c legend.c marks.c series.c store.c)
target_include_directories(charts PUBLIC . .. ../..)
target_link_libraries(charts PUBLIC frame render m)
