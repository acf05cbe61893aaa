# Checks that each folder of the product includes only itself and those below it.

cmake_minimum_required(VERSION 3.25)

# The folder include/wavesel is included as "wavesel/".
set(below_include wavesel)
set(below_gisel "")
set(below_legalizer gisel)
set(below_regbank gisel)
set(below_selector gisel)
set(below_explain gisel legalizer regbank wavesel)
set(below_driver gisel legalizer regbank selector explain wavesel)

foreach(folder include gisel legalizer regbank selector explain driver)
  file(GLOB_RECURSE sources ${ROOT}/${folder}/*.cpp ${ROOT}/${folder}/*.h)
  if(NOT sources)
    message(SEND_ERROR "${ROOT}/${folder} has no sources")
  endif()
  set(allowed ${folder} ${below_${folder}} llvm llvm-c)
  foreach(source ${sources})
    file(STRINGS ${source} lines REGEX "^#include \".*/")
    foreach(line ${lines})
      string(REGEX REPLACE "^#include \"([^/]*)/.*" "\\1" used "${line}")
      if(NOT used IN_LIST allowed)
        message(SEND_ERROR "${source}: ${folder}/ may not depend on ${used}/: ${line}")
      endif()
    endforeach()
  endforeach()
endforeach()
