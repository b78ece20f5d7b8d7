# The programs find their own libraries in ../lib/juxta, so the tree can be moved.
set(private_libraries lib/juxta)
set(documents share/doc/juxta)
set(desktop ${PROJECT_SOURCE_DIR}/packaging/desktop)

set(binaries juxta juxta-cli juxta-opengl)
if(TARGET juxta_mpi)
  list(APPEND binaries juxta_mpi)
endif()
# Room to change the search path later would be filled with empty entries, which mean the current folder.
set_target_properties(${binaries} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH $ORIGIN/../${private_libraries})
install(TARGETS ${binaries} RUNTIME DESTINATION bin LIBRARY DESTINATION ${private_libraries})

install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})

if(NOT LINUX)
  return()
endif()

install(PROGRAMS ${desktop}/juxta-add-to-menu DESTINATION bin)
install(FILES ${desktop}/juxta.desktop DESTINATION share/applications)
install(FILES ${desktop}/juxta.xml DESTINATION share/mime/packages)
install(FILES ${desktop}/local.juxta.Juxta.metainfo.xml DESTINATION share/metainfo)
install(FILES resources/icons/juxta.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES packaging/juxta.slurm DESTINATION ${documents}/packaging OPTIONAL)

find_file(JUXTA_GPL_TEXT NAMES GPL-3 GPL-3.0-or-later.txt COPYING3
  PATHS /usr/share/common-licenses /usr/share/licenses/spdx /usr/share/licenses/libgcc
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The text of the GNU General Public License, version 3")
if(JUXTA_GPL_TEXT)
  install(FILES ${JUXTA_GPL_TEXT} DESTINATION ${documents}/licences RENAME GPL-3.0.txt)
else()
  install(CODE [[message(FATAL_ERROR "Configure with -DJUXTA_GPL_TEXT=FILE, the text of the GPL, version 3.")]])
endif()

# No conda package provides this library, so it goes with the programs.
if(QCUSTOMPLOT_LIBRARY)
  file(REAL_PATH ${QCUSTOMPLOT_LIBRARY} qcustomplot_file)
  string(REGEX MATCH "[^/]*\\.so\\.[0-9]+\\.[0-9]+" qcustomplot_soname ${qcustomplot_file})
  install(FILES ${qcustomplot_file} DESTINATION ${private_libraries} RENAME ${qcustomplot_soname})
else()
  install(FILES ${qcustomplot_SOURCE_DIR}/GPL.txt DESTINATION ${documents}/licences/qcustomplot OPTIONAL)
endif()
if(hnswlib_SOURCE_DIR)
  install(FILES ${hnswlib_SOURCE_DIR}/LICENSE DESTINATION ${documents}/licences/hnswlib)
endif()

find_path(JUXTA_ENVIRONMENT conda-meta DOC "The conda environment that holds the libraries")
if(JUXTA_ENVIRONMENT)
  install(DIRECTORY ${JUXTA_ENVIRONMENT}/share/debian-licences/ DESTINATION ${documents}/licences OPTIONAL)
  set(compiled_in "cli11 eigen highfive libboost-headers nanoflann nlohmann_json xxhash")
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND [[${PROJECT_SOURCE_DIR}/packaging/copy-licences]] [[${JUXTA_ENVIRONMENT}]]
      \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${documents}/licences\" ${compiled_in})")
endif()
