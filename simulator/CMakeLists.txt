# The simulator: a shared library that stands in for libcudart, and for those in libraries/. Linking
# workbook::simulator brings the flags that a program needs; toolkit/ gives them to other builds.
include(ToolkitTables.cmake)
include(ProgramFlags.cmake)
find_package(Threads REQUIRED)

find_path(WORKBOOK_TOOLKIT_INCLUDE cuda_runtime_api.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)
mark_as_advanced(WORKBOOK_TOOLKIT_INCLUDE)
file(REAL_PATH "${WORKBOOK_TOOLKIT_INCLUDE}" toolkit_include)
# Programs get these headers only where the toolkit has none of that name. They then come before the
# system's folders, which may hold another toolkit's.
set(fallback_include "${CMAKE_CURRENT_BINARY_DIR}/fallback")
file(MAKE_DIRECTORY "${fallback_include}")
file(GLOB own_headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/libraries/include" libraries/include/*.h)
foreach(header IN LISTS own_headers)
  if(EXISTS "${toolkit_include}/${header}")
    file(REMOVE "${fallback_include}/${header}")
  else()
    configure_file(libraries/include/${header} "${fallback_include}/${header}" COPYONLY)
  endif()
endforeach()
write_toolkit_tables("${toolkit_include}" "${CMAKE_CURRENT_BINARY_DIR}")

set(WORKBOOK_CARD none CACHE STRING
  "The card whose times are predicted unless WORKBOOK_SIM_CARD is set: h100, h200, a file, or none")
string(TOLOWER "${WORKBOOK_CARD}" default_card)
if(NOT default_card MATCHES "^(h100|h200|none)$")
  file(REAL_PATH "${WORKBOOK_CARD}" default_card BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
  if(NOT EXISTS "${default_card}" OR IS_DIRECTORY "${default_card}")
    message(FATAL_ERROR "WORKBOOK_CARD is \"${WORKBOOK_CARD}\"; it must be h100, h200, none or a card file")
  endif()
endif()
string(REGEX REPLACE "[\\\"]" "\\\\\\0" default_card "${default_card}")
file(CONFIGURE OUTPUT default_card.h CONTENT "#define DEFAULT_CARD \"@default_card@\"\n" @ONLY)

# Everything but the runtime API, which unit tests link without a program around it.
file(GLOB core_sources CONFIGURE_DEPENDS support/*.c ptx/*.c sass/*.c machine/*.c observers/*.c observers/*/*.c)
add_library(workbook_sim_core STATIC ${core_sources})
target_include_directories(workbook_sim_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(workbook_sim_core PRIVATE "TOOLKIT_INCLUDE=\"${toolkit_include}\"")
# The time model has ptxas compile each kernel for the card, and keeps the results in the build tree.
find_program(WORKBOOK_PTXAS ptxas HINTS "${CUDAToolkit_BIN_DIR}" REQUIRED)
mark_as_advanced(WORKBOOK_PTXAS)
set_source_files_properties(sass/assemble.c PROPERTIES COMPILE_DEFINITIONS
  "PTXAS=\"${WORKBOOK_PTXAS}\";PTXAS_VERSION=\"${CUDAToolkit_VERSION}\";SASS_CACHE=\"${PROJECT_BINARY_DIR}/sass\"")
# A fused or reordered operation on the host would change the device's results.
target_compile_options(workbook_sim_core PRIVATE -O3 -ffp-contract=off -fno-math-errno -fno-strict-aliasing)
target_link_libraries(workbook_sim_core PUBLIC workbook_card Jansson::Jansson Elfutils::dw Elfutils::elf m stdc++)

file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.c runtime/timeline/*.c libraries/*/*.c)
add_library(workbook_sim SHARED ${runtime_sources})
add_library(workbook::simulator ALIAS workbook_sim)
# With a sanitizer on, gcc knows these hooks, with arguments that they have no use for.
set_source_files_properties(runtime/host_access.c PROPERTIES
  COMPILE_OPTIONS "$<$<C_COMPILER_ID:GNU>:-Wno-builtin-declaration-mismatch>")
# cuBLAS promises no order of summing, so its loops may be as fast as the host can make them.
set_source_files_properties(libraries/cublas/product.c libraries/cublas/views.c PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-math-errno;-fno-trapping-math;-ffp-contract=fast")
target_include_directories(workbook_sim PUBLIC include PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(workbook_sim SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS} INTERFACE "${fallback_include}")
target_link_libraries(workbook_sim PRIVATE workbook_sim_core Threads::Threads ${CMAKE_DL_LIBS})
# gcc exports a function with clones even if it is hidden, and a program's own would then replace it.
target_link_options(workbook_sim PRIVATE "LINKER:--exclude-libs,ALL")
set_target_properties(workbook_sim_core workbook_sim PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

# Left to itself, nvcc takes the g++ in its own folder, or else the one on PATH.
find_program(WORKBOOK_NVCC_HOST_COMPILER NAMES ${CMAKE_CUDA_HOST_COMPILER} g++ "${CMAKE_CXX_COMPILER}"
  HINTS "${CUDAToolkit_BIN_DIR}" NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_CACHE REQUIRED)

# NVRTC and the driver's compiler are made of the toolkit's programs.
file(GLOB builtin_headers CONFIGURE_DEPENDS libraries/nvrtc/builtin/*)
foreach(header IN LISTS builtin_headers)
  cmake_path(GET header FILENAME name)
  configure_file("${header}" nvrtc_builtin/${name} COPYONLY)
endforeach()
foreach(name cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h)
  configure_file(libraries/nvrtc/half_header.in nvrtc_builtin/${name} @ONLY)
endforeach()
cmake_path(REPLACE_FILENAME WORKBOOK_PTXAS nvlink OUTPUT_VARIABLE nvlink)
set_property(SOURCE libraries/driver/jit.c libraries/nvrtc/compile.c libraries/nvrtc/options.c PROPERTY
  COMPILE_DEFINITIONS "PTXAS=\"${WORKBOOK_PTXAS}\"" "NVLINK=\"${nvlink}\"" "NVCC=\"${CMAKE_CUDA_COMPILER}\""
  "HOST_COMPILER=\"${WORKBOOK_NVCC_HOST_COMPILER}\"" "BUILTIN_HEADERS=\"${CMAKE_CURRENT_BINARY_DIR}/nvrtc_builtin\"")

# conda-forge's older linkers look for the simulator's own libraries only where they are told to.
foreach(library "${ELF_LIBRARY}" "${DW_LIBRARY}" "${JANSSON_LIBRARY}")
  cmake_path(GET library PARENT_PATH folder)
  list(APPEND dependency_folders "${folder}")
endforeach()
list(REMOVE_DUPLICATES dependency_folders)
list(JOIN dependency_folders ":" dependency_folders)
target_link_options(workbook_sim INTERFACE "$<HOST_LINK:LINKER:-rpath-link=${dependency_folders}>")

add_library(workbook_sim_probe STATIC runtime/probe/probe.c)
target_compile_options(workbook_sim_probe PRIVATE -O2 -fno-sanitize=all -fno-lto)
target_link_options(workbook_sim_probe INTERFACE "$<HOST_LINK:LINKER:--undefined=workbook_sim_probe>")
set_target_properties(workbook_sim_probe PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_dependencies(workbook_sim workbook_sim_probe) # for toolkit/

function(give_programs_flags kind)
  list(JOIN CUDA_${kind} "," cuda)
  list(JOIN C_${kind} " " c)
  list(JOIN CXX_${kind} " " cxx)
  target_compile_options(workbook_sim INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${cuda}>"
    "$<$<COMPILE_LANGUAGE:C>:SHELL:${c}>" "$<$<COMPILE_LANGUAGE:CXX>:SHELL:${cxx}>")
endfunction()

target_compile_definitions(workbook_sim INTERFACE WORKBOOK_SIMULATED)
target_compile_options(workbook_sim INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:${NVCC_SIMULATOR_FLAGS}>")
give_programs_flags(host_flags)
if(NOT WORKBOOK_DEBUG_KERNELS)
  target_compile_options(workbook_sim INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:${NVCC_OPTIMISED_FLAGS}>")
endif()
if(NOT WORKBOOK_SANITIZE) # AddressSanitizer cannot be had together with these
  give_programs_flags(watch_flags)
  target_link_options(workbook_sim INTERFACE "LINKER:${wrap_flags}")
  target_link_libraries(workbook_sim INTERFACE workbook_sim_probe)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  # Another project builds for cards of its own choice, so it gets the simulator's as well.
  set(sm ${SIMULATED_ARCHITECTURE})
  target_compile_options(workbook_sim INTERFACE
    "$<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_${sm},code=compute_${sm};-gencode=arch=compute_${sm},code=sm_${sm}>")
  return()
endif()

include(toolkit/Toolkit.cmake)
