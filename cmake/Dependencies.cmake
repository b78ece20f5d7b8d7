find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Torch REQUIRED)
find_package(Arrow REQUIRED)
find_package(Parquet REQUIRED)
find_package(HighFive REQUIRED)
find_package(nanoflann REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(GEOS REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(OpenJPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc) # Comes with Qt
find_package(Qt6 REQUIRED COMPONENTS Widgets Network OpenGLWidgets PrintSupport Svg Test)
find_package(VTK REQUIRED COMPONENTS FiltersCore GUISupportQt RenderingOpenGL2)

find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)

# igraph's own CMake package names a libm that does not exist.
find_library(IGRAPH_LIBRARY igraph REQUIRED)
find_path(IGRAPH_INCLUDE_DIR igraph/igraph.h REQUIRED)
add_library(igraph INTERFACE IMPORTED)
target_link_libraries(igraph INTERFACE ${IGRAPH_LIBRARY})
target_include_directories(igraph INTERFACE ${IGRAPH_INCLUDE_DIR})

# These two have no CMake package.
find_library(BLOSC_LIBRARY blosc REQUIRED)
find_library(LZF_LIBRARY lzf REQUIRED)

# Neither of these two is on conda-forge. ./run unpacks Debian's packages where it can.
include(FetchContent)

add_library(hnswlib INTERFACE IMPORTED)
find_path(HNSWLIB_INCLUDE_DIR hnswlib/hnswlib.h)
if(NOT HNSWLIB_INCLUDE_DIR)
  FetchContent_Declare(hnswlib
    GIT_REPOSITORY https://github.com/nmslib/hnswlib.git GIT_TAG v0.8.0 GIT_SHALLOW ON
    SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(hnswlib)
  set(HNSWLIB_INCLUDE_DIR ${hnswlib_SOURCE_DIR})
endif()
target_include_directories(hnswlib INTERFACE ${HNSWLIB_INCLUDE_DIR})

find_library(QCUSTOMPLOT_LIBRARY QCustomPlotQt6)
find_path(QCUSTOMPLOT_INCLUDE_DIR qcustomplot.h)
if(QCUSTOMPLOT_LIBRARY AND QCUSTOMPLOT_INCLUDE_DIR)
  add_library(qcustomplot INTERFACE IMPORTED)
  target_link_libraries(qcustomplot INTERFACE ${QCUSTOMPLOT_LIBRARY} Qt6::PrintSupport)
  target_include_directories(qcustomplot INTERFACE ${QCUSTOMPLOT_INCLUDE_DIR})
  target_compile_definitions(qcustomplot INTERFACE QCUSTOMPLOT_USE_LIBRARY)
else()
  FetchContent_Declare(qcustomplot
    URL https://www.qcustomplot.com/release/2.1.1/QCustomPlot-source.tar.gz
    URL_HASH SHA256=5e2d22dec779db8f01f357cbdb25e54fbcf971adaee75eae8d7ad2444487182f)
  FetchContent_MakeAvailable(qcustomplot)
  add_library(qcustomplot STATIC ${qcustomplot_SOURCE_DIR}/qcustomplot.cpp ${qcustomplot_SOURCE_DIR}/qcustomplot.h)
  set_target_properties(qcustomplot PROPERTIES AUTOMOC ON COMPILE_WARNING_AS_ERROR OFF)
  target_include_directories(qcustomplot SYSTEM PUBLIC ${qcustomplot_SOURCE_DIR})
  target_link_libraries(qcustomplot PUBLIC Qt6::PrintSupport)
endif()
