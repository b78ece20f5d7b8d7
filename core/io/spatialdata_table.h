#pragma once

#include "core/io/import_options.h"
#include "core/io/spatialdata_parts.h"

namespace juxta {

/// Reads the cells and expression of the chosen table, placed in the frame of the parts.
void readSpatialDataTable(const ZarrStore& store, const SpatialDataParts& parts,
                          ImportOptions options, Dataset& dataset);

/// If the table is Visium's, gives its spots and their outlines their barcodes, and micrometres.
void recogniseVisium(const ZarrStore& store, const SpatialDataParts& parts,
                     const ImportOptions& options, Dataset& dataset);

} // namespace juxta
