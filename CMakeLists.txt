cmake_minimum_required(VERSION 3.28)
project(Juxta VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Compiler.cmake)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)

# Left to itself, CMake does not run moc again when a glob finds a new source.
function(juxta_use_moc target)
  get_target_property(sources ${target} SOURCES)
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ REGEX "^[^/]")
  set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
endfunction()

add_subdirectory(core)

# Debian builds QCustomPlot against an older Qt, and it crashes if our copies of Qt's templates
# take the place of its own.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_subdirectory(ui)
add_subdirectory(app)

include(cmake/Install.cmake)

enable_testing()
add_subdirectory(tests)
