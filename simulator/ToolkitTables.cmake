# Writes a line for each of the remaining arguments, with `pattern` replaced by `row`.
function(write_table file pattern row)
  list(REMOVE_DUPLICATES ARGN)
  list(TRANSFORM ARGN REPLACE "${pattern}" "${row}\n")
  list(JOIN ARGN "" text)
  file(CONFIGURE OUTPUT "${file}" CONTENT "${text}" @ONLY)
endfunction()

# Lists the toolkit's error codes and API functions, so that they match whichever toolkit is used.
function(write_toolkit_tables include_folder output_folder)
  file(READ "${include_folder}/driver_types.h" header)
  string(REGEX MATCHALL "\n +cuda(Success|Error[A-Za-z0-9]+) *= *[0-9]+" errors "${header}")
  write_table("${output_folder}/error_names.inc" "^\n +([A-Za-z0-9]+) *= *([0-9]+)$" "{\\2, \"\\1\"}," ${errors})

  file(READ "${include_folder}/cuda_runtime_api.h" header)
  string(REGEX MATCHALL "CUDARTAPI +cuda[A-Za-z0-9_]+|cuda[A-Za-z0-9]+_v[0-9]" functions "${header}")
  string(REGEX MATCHALL "_PT(DS|SZ)\\(cuda[A-Za-z0-9_]+" twins "${header}")

  file(READ "${include_folder}/cuda.h" header)
  string(REGEX MATCHALL "\n +CUDA_(SUCCESS|ERROR_[A-Z0-9_]+) *= *[0-9]+" errors "${header}")
  write_table("${output_folder}/driver_error_names.inc" "^\n +([A-Z0-9_]+) *= *([0-9]+)$" "{\\2, \"\\1\"}," ${errors})
  # The driver exports every version of a function.
  string(REGEX MATCHALL "CUDAAPI[ \n]+cu[A-Za-z0-9_]+|cu[A-Z][A-Za-z0-9]+_v[0-9]" driver "${header}")
  string(REGEX MATCHALL "_PT(DS|SZ)\\(cu[A-Za-z0-9_]+" driver_twins "${header}")
  list(APPEND functions ${driver})

  list(APPEND twins ${driver_twins})
  list(TRANSFORM twins REPLACE "^_PTDS.(.+)$" "\\1, _ptds")
  list(TRANSFORM twins REPLACE "^_PTSZ.(.+)$" "\\1, _ptsz")
  write_table("${output_folder}/per_thread_twins.inc" "^(.+)$" "TWIN(\\1)" ${twins})

  foreach(name nvrtc.h cublas_api.h)
    if(EXISTS "${include_folder}/${name}")
      file(READ "${include_folder}/${name}" header)
      string(REGEX MATCHALL "(CUBLASWINAPI[ \n]+cublas|\nnvrtcResult +nvrtc)[A-Za-z0-9_]+" library "${header}")
      list(APPEND functions ${library})
    endif()
  endforeach()
  list(TRANSFORM functions REPLACE "^.*[ \n]" "")
  list(TRANSFORM functions REPLACE "^(.+)$" "\\1, \\1")
  list(TRANSFORM functions REPLACE "_v[0-9]$" "") # which a header's macro adds
  write_table("${output_folder}/api_functions.inc" "^(.+)$" "FUNCTION(\\1)" ${functions})
endfunction()
