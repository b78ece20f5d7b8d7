# Each heavy library is private to one target.
function(juxta_core_library name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} STATIC ${sources})
endfunction()

juxta_core_library(juxta_data base data)
target_include_directories(juxta_data PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(juxta_data SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_link_libraries(juxta_data PUBLIC OpenMP::OpenMP_CXX)

juxta_core_library(juxta_io io)
target_link_libraries(juxta_io PRIVATE ${BLOSC_LIBRARY} ${LZF_LIBRARY} ICU::uc)
target_link_libraries(juxta_io PUBLIC juxta_data
  PRIVATE juxta_spatial Arrow::arrow_shared Parquet::parquet_shared HighFive::HighFive nlohmann_json::nlohmann_json)

juxta_core_library(juxta_images images)
target_link_libraries(juxta_images PUBLIC juxta_data
  PRIVATE TIFF::TIFF openjp2 PNG::PNG JPEG::JPEG pugixml::pugixml nlohmann_json::nlohmann_json)
target_link_libraries(juxta_io PUBLIC juxta_images)

juxta_core_library(juxta_spatial spatial)
target_link_libraries(juxta_spatial PUBLIC juxta_data PRIVATE nanoflann::nanoflann hnswlib igraph GEOS::geos_c)

add_subdirectory(learn)

set(pairs ${PROJECT_SOURCE_DIR}/resources/ligand_receptor_pairs.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pairs})
file(READ ${pairs} pairs_text)
file(CONFIGURE OUTPUT genes/built_in_pairs_text.h
  CONTENT "inline constexpr const char* builtInPairsText = R\"(@pairs_text@)\";\n" @ONLY)

juxta_core_library(juxta_core cell_types charts exchange experiments genes interactions project regions segmentation
  samples signalling simulation results)
target_include_directories(juxta_core SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(juxta_core PUBLIC juxta_io juxta_spatial juxta_learn PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json)
