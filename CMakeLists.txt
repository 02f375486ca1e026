cmake_minimum_required(VERSION 3.22)
if(WORKBOOK_GRADE)
  include(cmake/Installed.cmake)
endif()
project(CudaWorkbook VERSION 0.1.0 LANGUAGES C)

set(WORKBOOK_DEVICE auto CACHE STRING
  "Where kernels run: auto, gpu or sim; none builds only the command and the docs, without CUDA")
if(NOT WORKBOOK_DEVICE MATCHES "^(auto|gpu|sim|none)$")
  message(FATAL_ERROR "WORKBOOK_DEVICE is \"${WORKBOOK_DEVICE}\"; it must be auto, gpu, sim or none")
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

list(PREPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Libraries)
include(tools/toolchain/NvccFlags.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(Options)
  include(Package)
else()
  include(Embedded)
endif()

add_subdirectory(tools/base)
add_subdirectory(simulator/card)
if(WORKBOOK_DEVICE STREQUAL "none")
  add_subdirectory(tools)
  add_subdirectory(docs)
  return()
endif()

include(Toolchain)
enable_language(CXX CUDA)
find_package(CUDAToolkit 12.0 REQUIRED)

# Whatever calls CUDA links workbook::runtime, which is NVIDIA's runtime or the simulator.
# CMake must add none of its own, though 3.22 needs one until it has tested the compiler.
set(CMAKE_CUDA_RUNTIME_LIBRARY None)
add_library(workbook_runtime INTERFACE)
add_library(workbook::runtime ALIAS workbook_runtime)
if(WORKBOOK_SIMULATED)
  add_subdirectory(simulator)
  target_link_libraries(workbook_runtime INTERFACE workbook::simulator)
else()
  target_link_libraries(workbook_runtime INTERFACE CUDA::cudart)
  if(WORKBOOK_HAS_SIMULATOR_LIBRARIES) # for the checker's marks
    add_subdirectory(simulator EXCLUDE_FROM_ALL)
  endif()
endif()

if(WORKBOOK_GRADE) # a tree whose only tests are a learner's answers
  add_subdirectory(tools)
  include(Grading)
  return()
endif()

add_subdirectory(common)
if(NOT PROJECT_IS_TOP_LEVEL)
  return() # another project gets only the libraries
endif()

enable_testing()
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${PROJECT_SOURCE_DIR}/tests/Quiet.cmake")
include(UnitTests)

# A learner's -D and -I are for the lessons and their kernels, not for what those rest on. An
# assert() there must work too, though the build is optimised.
get_directory_property(usual_options COMPILE_OPTIONS)
add_compile_options(-UNDEBUG ${WORKBOOK_LESSON_FLAGS})
foreach(part kernels lessons)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt")
    add_subdirectory(${part})
  endif()
endforeach()
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${usual_options}")

add_subdirectory(tools)
add_subdirectory(docs)
add_subdirectory(tests)
