add_compile_definitions(JUXTA_VERSION="${PROJECT_VERSION}")

add_executable(juxta juxta_main.cpp)
target_link_libraries(juxta PRIVATE juxta_ui)

add_executable(juxta-opengl opengl_main.cpp)
target_link_libraries(juxta-opengl PRIVATE Qt6::Gui)
add_dependencies(juxta_ui juxta-opengl)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(juxta-cli ${commands})
target_link_libraries(juxta-cli PRIVATE juxta_core juxta_figures CLI11::CLI11 nlohmann_json::nlohmann_json)

if(DEFINED ENV{JUXTA_MPI_PREFIX})
  set(MPI_HOME $ENV{JUXTA_MPI_PREFIX})
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX)
if(MPI_FOUND)
  add_library(juxta_mpi MODULE mpi/mpi_transport.cpp)
  target_include_directories(juxta_mpi PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(juxta_mpi PRIVATE MPI::MPI_CXX)
  # So that a cluster's own Open MPI, named by LD_LIBRARY_PATH, comes first.
  target_link_options(juxta_mpi PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--enable-new-dtags>)
  set_target_properties(juxta_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/juxta)
  add_dependencies(juxta-cli juxta_mpi)
endif()
