# Draws with QPainter alone, so that figures need neither widgets nor OpenGL.
file(GLOB figures CONFIGURE_DEPENDS figures/*.cpp)
add_library(juxta_figures STATIC ${figures})
target_link_libraries(juxta_figures PUBLIC juxta_core Qt6::Gui PRIVATE Qt6::Svg)

file(GLOB sources CONFIGURE_DEPENDS *.cpp panels/*.cpp plots/*.cpp state/*.cpp tissue/*.cpp)
add_library(juxta_ui STATIC ${sources})
juxta_use_moc(juxta_ui)
set(vtk_modules VTK::FiltersCore VTK::GUISupportQt VTK::RenderingOpenGL2)
target_link_libraries(juxta_ui PUBLIC juxta_figures Qt6::Widgets PRIVATE qcustomplot ${vtk_modules})
vtk_module_autoinit(TARGETS juxta_ui MODULES ${vtk_modules})
target_precompile_headers(juxta_ui PRIVATE <QWidget> <QBoxLayout> <filesystem> <random> <thread>)
target_precompile_headers(juxta_figures PRIVATE <QColor> <QObject> <filesystem> <random>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(juxta_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/style.qss)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(juxta_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${manual})

# The only code that reaches the network.
file(GLOB downloads CONFIGURE_DEPENDS downloads/*.cpp)
add_library(juxta_downloads STATIC ${downloads})
juxta_use_moc(juxta_downloads)
target_link_libraries(juxta_downloads PUBLIC juxta_io Qt6::Core PRIVATE Qt6::Network)
qt_add_resources(juxta_downloads public_data PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/public_data.json)
target_link_libraries(juxta_ui PUBLIC juxta_downloads)
