# Compiler and libraries. The GPL-licensed igraph and QCustomPlot set Juxta's licence.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=14
  - cmake>=3.28
  - ninja
  - ccache
  - libtorch=2.10.0=cpu_mkl*
  # Not vtk-base: VTK's CMake files refer to the FFmpeg module.
  - vtk=9.6.1
  - qt6-main=6.11.2
  - igraph=1.0.1
  - libparquet=24.0.0
  - highfive=3.2.0
  - nanoflann=1.6
  - geos=3.14
  - blosc=1.21
  - liblzf=3.6
  - libtiff=4.7
  - openjpeg=2.5
  - libpng=1.6
  - libjpeg-turbo=3
  - pugixml=1.15
  - cli11=2.7
  - nlohmann_json=3.12
  - benchmark=1.9
  - icu
  - xxhash
  - tbb-devel
  - eigen
  - libboost-headers
  - libgl-devel
  - libopengl-devel
  - libegl-devel
