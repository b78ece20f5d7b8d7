# Only ./run lint needs these.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  # For stddef.h and the other headers that come with a compiler.
  - clang-22=22.1.0
  - ruff=0.16
