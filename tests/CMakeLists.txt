# Each *_test.cpp is a ctest entry. They share a few programs, since linking dominates.
add_library(juxta_test_support STATIC support/suite.cpp support/fixtures.cpp support/signalling_tissue.cpp)
target_link_libraries(juxta_test_support PUBLIC juxta_core Qt6::Test)
target_compile_definitions(juxta_test_support PRIVATE JUXTA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

function(juxta_test_program name)
  add_executable(${name} ${ARGN})
  juxta_use_moc(${name})
  target_link_libraries(${name} PRIVATE juxta_test_support)
  target_precompile_headers(${name} PRIVATE <QTest> <filesystem> <format> <random>)
  list(FILTER ARGN INCLUDE REGEX "_test\\.cpp$")
  foreach(source ${ARGN})
    string(REPLACE "_test.cpp" "" suite ${source})
    add_test(NAME ${suite} COMMAND ${name} ${suite})
    set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
    # Windows on one display take the keyboard from each other.
    if(suite MATCHES "^ui/")
      set_tests_properties(${suite} PROPERTIES RESOURCE_LOCK display)
    endif()
  endforeach()
endfunction()

foreach(folder app core ui)
  file(GLOB_RECURSE ${folder}_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
endforeach()
set(learn_sources ${core_sources})
list(FILTER learn_sources INCLUDE REGEX "^core/learn/")
list(FILTER core_sources EXCLUDE REGEX "^core/learn/")

juxta_test_program(juxta-core-tests support/console_main.cpp ${core_sources} ${app_sources})
target_link_libraries(juxta-core-tests PRIVATE HighFive::HighFive)
add_dependencies(juxta-core-tests juxta-cli)
target_link_libraries(juxta-core-tests PRIVATE GEOS::geos_c Eigen3::Eigen)
target_link_libraries(juxta-core-tests PRIVATE igraph)
target_link_libraries(juxta-core-tests PRIVATE TIFF::TIFF openjp2 PNG::PNG JPEG::JPEG)

juxta_test_program(juxta-learn-tests support/console_main.cpp ${learn_sources})
target_link_libraries(juxta-learn-tests PRIVATE torch)
target_precompile_headers(juxta-learn-tests PRIVATE <torch/torch.h>)
# LibTorch has members named "slots".
target_compile_definitions(juxta-learn-tests PRIVATE QT_NO_KEYWORDS)

juxta_test_program(juxta-ui-tests support/window_main.cpp support/window_driver.cpp ${ui_sources})
target_link_libraries(juxta-ui-tests PRIVATE juxta_ui Qt6::OpenGLWidgets Qt6::Svg)
target_link_libraries(juxta-ui-tests PRIVATE Qt6::Network)

# On the tests' software OpenGL the window does without VTK, so these run again with it.
foreach(suite ui/tissue_view ui/tissue_image ui/main_window)
  add_test(NAME ${suite}_opengl COMMAND juxta-ui-tests ${suite})
  set_tests_properties(${suite}_opengl PROPERTIES ENVIRONMENT JUXTA_OPENGL=on RESOURCE_LOCK display TIMEOUT 600)
endforeach()

add_test(NAME exports/other_tools
  COMMAND sh -c "exec \"\$JUXTA_PYTHON\" -B \"\$@\"" - ${CMAKE_CURRENT_SOURCE_DIR}/exports/other_tools.py $<TARGET_FILE:juxta-cli>)

find_package(benchmark REQUIRED)
file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(juxta-bench ${benchmarks} support/random_tile.cpp)
target_link_libraries(juxta-bench PRIVATE juxta_core torch Parquet::parquet_shared benchmark::benchmark_main)

add_executable(juxta-window-bench benchmarks/window/main.cpp support/window_driver.cpp)
target_link_libraries(juxta-window-bench PRIVATE juxta_ui Qt6::OpenGLWidgets Qt6::Test)

add_subdirectory(gpu)
