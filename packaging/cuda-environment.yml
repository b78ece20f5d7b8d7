# Laid over build-environment.yml, whose libtorch it replaces. CUDA 12 serves older cards and
# drivers than CUDA 13 does.
dependencies:
  - libtorch=2.10.0=cuda129_mkl*
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-nvrtc-dev
  - cuda-nvtx-dev
  - libcublas-dev
  - libcusparse-dev
  - libcusolver-dev
  - libcufft-dev
  - libcurand-dev
