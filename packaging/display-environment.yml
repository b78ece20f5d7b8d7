# A virtual display and software OpenGL for the tests. Kept apart from the build environment,
# where Mesa could shadow the user's own driver.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - xorg-xvfb-server
  - mesalib=26
