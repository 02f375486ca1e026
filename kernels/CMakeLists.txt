# Each NAME.cu is the library kernel_NAME, built only when something links it.
file(GLOB sources CONFIGURE_DEPENDS *.cu)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_library(kernel_${name} STATIC EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(kernel_${name} PUBLIC workbook_check)
endforeach()
