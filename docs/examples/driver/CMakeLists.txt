cmake_minimum_required(VERSION 3.25)
project(driver LANGUAGES C CXX)

if(WAVESEL_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(wavesel GIT_REPOSITORY ${WAVESEL_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(wavesel)
else()
  find_package(wavesel REQUIRED)
endif()

add_executable(driver driver.cpp)
target_link_libraries(driver PRIVATE wavesel::wavesel)
