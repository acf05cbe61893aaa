# The installed files, the CMake package and the Debian package.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/wavesel)
install(TARGETS wavesel EXPORT wavesel INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES $<TARGET_FILE_DIR:wavesel>/wavesel.so TYPE LIB)
install(DIRECTORY include/wavesel TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(EXPORT wavesel NAMESPACE wavesel:: DESTINATION ${package} FILE waveselTargets.cmake)
configure_package_config_file(cmake/waveselConfig.cmake.in waveselConfig.cmake
                              INSTALL_DESTINATION ${package})
write_basic_package_version_file(waveselConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/waveselConfig.cmake
              ${PROJECT_BINARY_DIR}/waveselConfigVersion.cmake DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The wavesel maintainers")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "GlobalISel instruction selector for AMD GPUs")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The tables are generated from one release of LLVM, and another may number them differently.
  math(EXPR next "${LLVM_VERSION_PATCH} + 1")
  set(series 1:${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "libllvm22 (>= ${series}.${LLVM_VERSION_PATCH}~), libllvm22 (<< ${series}.${next}~)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-22, llvm-22-dev")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-22, lld-22")
  include(CPack)
endif()
