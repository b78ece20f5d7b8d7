add_compile_definitions(JUXTA_VERSION="${PROJECT_VERSION}")

add_executable(juxta juxta_main.cpp)
target_link_libraries(juxta PRIVATE juxta_ui)

add_executable(juxta-opengl opengl_main.cpp)
target_link_libraries(juxta-opengl PRIVATE Qt6::Gui)
add_dependencies(juxta_ui juxta-opengl)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(juxta-cli ${commands})
target_link_libraries(juxta-cli PRIVATE juxta_core juxta_figures CLI11::CLI11 nlohmann_json::nlohmann_json)
