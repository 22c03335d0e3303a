add_library(frame STATIC draw_list.c)
target_include_directories(frame PUBLIC .)
