# Tools that make the packages and check them.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build
  - patchelf
  - xz
  - appstream
  - bubblewrap
  - xdotool
  - imagemagick
