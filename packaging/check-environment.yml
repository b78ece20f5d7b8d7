# Other tools' own readers, with which a test opens Juxta's exports.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - anndata
  - pyarrow
  - python-igraph
  - shapely
