# Every selection rule is reached by a test that runs the generated code.

find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(report_rules gpu seed)
  add_test(NAME coverage-${gpu}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/report-rules --gpu=${gpu}
            --seed=${seed} --tools=${LLVM_TOOLS_BINARY_DIR} --plugin=$<TARGET_FILE:wavesel>
            --sim=$<TARGET_FILE:wavesel-sim> --fuzz=$<TARGET_FILE:wavesel-fuzz>
            --diff=$<TARGET_FILE:wavesel-diff>)
endfunction()

# The first half of the quick random tests at -O2.
report_rules(gfx942 201)
report_rules(gfx1100 601)
