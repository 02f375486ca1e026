# Builds OUT/html from the checkout ROOT, with the program DOXYGEN and the style sheet THEME.
cmake_minimum_required(VERSION 3.22)
set(site "${CMAKE_CURRENT_LIST_DIR}")
file(REMOVE_RECURSE "${OUT}/html" "${OUT}/pages")
file(MAKE_DIRECTORY "${OUT}/html" "${OUT}/pages")

file(GLOB lessons RELATIVE "${ROOT}" "${ROOT}/lessons/[0-9][0-9]_*/README.md")
file(GLOB manual RELATIVE "${ROOT}" "${ROOT}/docs/*.md")
file(GLOB_RECURSE attachments RELATIVE "${ROOT}" "${ROOT}/lessons/*" "${ROOT}/docs/*")
list(FILTER attachments INCLUDE REGEX "\\.(svg|png|tsv|txt|py)$")
list(FILTER attachments EXCLUDE REGEX "CMakeLists")
foreach(file IN LISTS attachments)
  configure_file("${ROOT}/${file}" "${OUT}/html/files/${file}" COPYONLY)
endforeach()

# Rewrites a GitHub page for Doxygen, and adds it to `pages`, the list of Doxygen's input.
macro(convert_page path id)
  execute_process(
    COMMAND awk -v "path=${path}" -v "id=${id}" -f "${site}/page.awk" "${path}"
    WORKING_DIRECTORY "${ROOT}" OUTPUT_FILE "${OUT}/pages/${id}.md" COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND pages " \"${OUT}/pages/${id}.md\"")
endmacro()

# A page that lists others, which Doxygen then shows under it, in that order.
macro(add_contents contents_id title)
  set(contents "${OUT}/pages/${contents_id}.md")
  file(WRITE "${contents}" "# ${title} {#${contents_id}}\n\n")
  string(APPEND pages " \"${contents}\"")
  foreach(path ${ARGN})
    # The same rule as page_id() in page.awk.
    string(REGEX REPLACE "(/README)?\\.md$" "" id "${path}")
    string(REGEX REPLACE "[^A-Za-z0-9]" "_" id "${id}")
    convert_page("${path}" ${id})
    file(APPEND "${contents}" "- @subpage ${id}\n")
  endforeach()
endmacro()

convert_page(README.md index)
add_contents(lessons Lessons ${lessons})
add_contents(manual Manual ${manual})

set(styles "\"${site}/site.css\"")
if(THEME)
  string(PREPEND styles "\"${THEME}\" ")
endif()
configure_file("${site}/Doxyfile.in" "${OUT}/Doxyfile" @ONLY)
# Newer versions add a panel that would be empty here. Older ones warn of the setting.
execute_process(COMMAND "${DOXYGEN}" -s -g - OUTPUT_VARIABLE known_settings)
if(known_settings MATCHES "PAGE_OUTLINE_PANEL")
  file(APPEND "${OUT}/Doxyfile" "PAGE_OUTLINE_PANEL = NO\n")
endif()
execute_process(COMMAND "${DOXYGEN}" "${OUT}/Doxyfile" WORKING_DIRECTORY "${ROOT}"
                COMMAND_ERROR_IS_FATAL ANY)
