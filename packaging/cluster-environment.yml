# Open MPI, for the module that juxta-cli loads under mpirun or srun. Kept apart from the build
# environment, so that neither program can come to need it.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - openmpi=5
