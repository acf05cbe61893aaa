# Programs with known answers, and shrunk random programs that are replayed against the host.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

foreach(gpu gfx600 gfx700 gfx803 gfx900 gfx906 gfx908 gfx90a gfx942 gfx950 gfx1010 gfx1030 gfx1100
            gfx1150 gfx1200 gfx1250)
  add_test(NAME answers-${gpu}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-answers --gpu=${gpu}
            --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>
            --sim=$<TARGET_FILE:wavesel-sim> ${CMAKE_CURRENT_SOURCE_DIR}/answers)
endforeach()

foreach(gpu gfx942 gfx1200)
  add_test(NAME known-bits-${gpu}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-known-bits --gpu=${gpu}
            --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>
            --sim=$<TARGET_FILE:wavesel-sim>)
endforeach()

foreach(gpu gfx700 gfx942 gfx1100)
  add_test(NAME widths-${gpu}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-widths --gpu=${gpu}
            --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>
            --sim=$<TARGET_FILE:wavesel-sim>)
endforeach()

foreach(gpu gfx950 gfx1100 gfx1200 gfx1250)
  add_test(NAME constants-${gpu}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-constants --gpu=${gpu}
            --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>
            --sim=$<TARGET_FILE:wavesel-sim>)
endforeach()

foreach(gpu gfx803 gfx908 gfx90a gfx950 gfx1010 gfx1100 gfx1200 gfx1250)
  add_test(NAME neighbours-${gpu}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-neighbours --gpu=${gpu}
            --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>
            --sim=$<TARGET_FILE:wavesel-sim>)
endforeach()

foreach(gpu gfx600 gfx900 gfx942 gfx950 gfx1100 gfx1200 gfx1250)
  add_test(NAME encodings-${gpu}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-encodings --gpu=${gpu}
            --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>)
endforeach()

add_test(NAME debug-info
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check-debug-info
          --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel-checked>
          --fuzz=$<TARGET_FILE:wavesel-fuzz>)

file(GLOB replays CONFIGURE_DEPENDS replays/*.ll)
foreach(replay ${replays})
  file(STRINGS ${replay} line REGEX "^; Replay: ")
  if(NOT line MATCHES "wavesel-fuzz (.*) FILE$")
    message(FATAL_ERROR "${replay} has no line '; Replay: wavesel-fuzz OPTIONS FILE'")
  endif()
  separate_arguments(options UNIX_COMMAND ${CMAKE_MATCH_1})
  cmake_path(GET replay STEM name)
  add_test(NAME replay-${name} COMMAND wavesel-fuzz ${options} ${replay})
endforeach()
