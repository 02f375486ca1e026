add_library(workbook_amdahl STATIC amdahl.c)
target_include_directories(workbook_amdahl PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(workbook_amdahl PUBLIC m)
