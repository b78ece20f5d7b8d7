<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <!-- "local", since the project has no domain. -->
  <id>local.juxta.Juxta</id>
  <name>Juxta</name>
  <summary>Segment tissues and find which cells interact</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Juxta opens spatial transcriptomics data from Xenium, MERSCOPE, CosMx, Visium, AnnData,
      SpatialData or plain tables. It gives transcripts to cells, reconstructs the network of cells,
      finds cell types and the ligand-receptor signals between them, and exports figures, tables and
      a report. It needs no programming and no GPU.
    </p>
  </description>
  <launchable type="desktop-id">juxta.desktop</launchable>
  <provides>
    <binary>juxta</binary>
    <binary>juxta-cli</binary>
    <mediatype>application/x-juxta-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
