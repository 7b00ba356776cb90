# For FetchContent and add_subdirectory. Meson builds the tests and installs.
cmake_minimum_required(VERSION 3.14)
project(dimlit LANGUAGES NONE)

option(DIMLIT_CHECK_BOUNDS "Check every index of a view or mapping" OFF)
option(DIMLIT_MODULE "Add dimlit::module, for `import dimlit;`" OFF)

add_library(dimlit INTERFACE)
add_library(dimlit::dimlit ALIAS dimlit)
target_include_directories(dimlit INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
target_compile_features(dimlit INTERFACE cxx_std_20)
if(DIMLIT_CHECK_BOUNDS)
  target_compile_definitions(dimlit INTERFACE DIMLIT_CHECK_BOUNDS)
endif()

if(DIMLIT_MODULE)
  enable_language(CXX)
  include(packaging/dimlitModule.cmake)
  dimlit_add_module("${CMAKE_CURRENT_SOURCE_DIR}/include")
endif()
