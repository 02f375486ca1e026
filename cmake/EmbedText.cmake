# Script: writes the file INPUT into the C file OUTPUT, as the string `const char NAME[]`.
file(READ "${INPUT}" hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
file(WRITE "${OUTPUT}" "const char ${NAME}[] = {${bytes} 0};\n")
