# WAVESEL_SANITIZE: AddressSanitizer and UndefinedBehaviorSanitizer for all of our code.

# Lets libFuzzer see the target's branches, and the comparisons in the files that are named.
function(guide_fuzzer target)
  if(WAVESEL_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -fsanitize-coverage=trace-cmp)
    set_property(SOURCE ${ARGN} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()

if(NOT WAVESEL_SANITIZE)
  return()
endif()

# llc is not instrumented and needs the runtime preloaded, so every program shares one.
execute_process(
  COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
cmake_path(GET runtime PARENT_PATH CMAKE_BUILD_RPATH)
set(CMAKE_CXX_FLAGS_RELEASE -O1)
add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -gline-tables-only)
add_link_options(-fsanitize=address,undefined -shared-libsan -fuse-ld=lld)

# The tests get LLVM's tools from this folder, where those that load the plugin have the runtime.
# Without the plugin they do not, since the DAG's crashes are not ours to report.
set(wrapped ${PROJECT_BINARY_DIR}/llvm-tools)
file(REMOVE_RECURSE ${wrapped})
file(MAKE_DIRECTORY ${wrapped})
file(GLOB tools RELATIVE ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/*)
foreach(tool ${tools})
  if(NOT tool MATCHES "^(llc|clang|opt|ld.lld)$")
    file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR}/${tool} ${wrapped}/${tool} SYMBOLIC)
    continue()
  endif()
  file(WRITE ${wrapped}/${tool} "#!/bin/sh
case \"$*\" in *wavesel.so*)
  export LD_PRELOAD='${runtime}' ASAN_OPTIONS=\"$ASAN_OPTIONS:detect_leaks=0\"
esac
exec '${LLVM_TOOLS_BINARY_DIR}/${tool}' \"$@\"
")
  file(CHMOD ${wrapped}/${tool} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()
set(LLVM_TOOLS_BINARY_DIR ${wrapped})
