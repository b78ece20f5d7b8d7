# Packs a tree that cmake --install gave. ./make adds the libraries that the programs were linked to.
package:
  name: juxta
  version: ${{ env.get("JUXTA_VERSION") }}

source:
  path: ${{ env.get("JUXTA_TREE") }}
  use_gitignore: false

build:
  string: ${{ env.get("JUXTA_TORCH") }}_0
  script: cp -a bin lib share "$PREFIX"
  dynamic_linking:
    binary_relocation: false

about:
  summary: A desktop application for spatial transcriptomics
  license: GPL-3.0-or-later
  license_file: share/doc/juxta/licences/

requirements:
  # Only for runs on a cluster, so not installed unless asked for.
  run_constraints:
    - openmpi >=4
  run:
    - __glibc >=2.34
