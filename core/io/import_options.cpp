#include "core/io/import_options.h"

#include "core/io/conventions.h"

#include <format>

namespace juxta {

Settings settingsOf(ImportOptions& options) {
    return {
        {.key = "um-per-unit",
         .label = "µm per unit",
         .help = "The length of one unit of the coordinates. 0 leaves it to the files.",
         .target = &options.umPerUnit,
         .maximum = 1e6,
         .everyday = true},
        {.key = "part",
         .label = "Part",
         .help = "Which sample, table or bin size to open, where a folder holds several. With all, "
                 "its samples are opened together.",
         .target = &options.part},
        {.key = "layer",
         .label = "Layer",
         .help = "The values of an AnnData table: X, raw, or the name of a layer.",
         .target = &options.layer},
        {.key = "positions",
         .label = "Positions",
         .help = "Two columns, as X,Y, or an entry of AnnData's obsm.",
         .target = &options.positions,
         .everyday = true},
        {.key = "type-column",
         .label = "Type column",
         .help = "The column of cell types, or none.",
         .target = &options.typeColumn,
         .everyday = true},
        {.key = "sample-column",
         .label = "Sample column",
         .help = "The column that tells samples apart, or none.",
         .target = &options.sampleColumn,
         .everyday = true},
        {.key = "cells-in",
         .label = "Cells are in",
         .help = "How a separate table of expression is laid out.",
         .target = Choice::of(options.cellsIn, {{.key = "auto", .label = "Automatic"},
                                                {.key = "rows", .label = "Rows"},
                                                {.key = "columns", .label = "Columns"}})},
        {.key = "annotations",
         .label = "Cell annotations",
         .help = "A table of cell ids and types, in place of the data's own types.",
         .target = &options.annotations,
         .everyday = true},
        {.key = "nuclei",
         .label = "Nuclei",
         .help = "Outlines (a table, GeoParquet or GeoJSON), a label TIFF, or a table of "
                 "centres, in place of the data's own nuclei.",
         .target = &options.nuclei},
        {.key = "nuclei-um-per-unit",
         .label = "Nuclei: µm per unit",
         .help = "The length of a unit or pixel of that file. 0 takes a table's units to be "
                 "those of the data.",
         .target = &options.nucleiUmPerUnit,
         .maximum = 1e6},
        {.key = "compare",
         .label = "Other segmentation",
         .help = "A result of Baysor, Proseg or segger, to measure beside Juxta's.",
         .target = &options.comparison},
        {.key = "image",
         .label = "Tissue image",
         .help = "A TIFF, PNG or JPEG image whose top left corner is the origin.",
         .target = &options.image},
        {.key = "image-um-per-pixel",
         .label = "Image: µm per pixel",
         .help = "The width of a pixel of that image. 0 leaves it to the file.",
         .target = &options.imageUmPerPixel,
         .maximum = 1e6},
        {.key = "image-flip",
         .label = "Flip images",
         .help = "Mirrors each image, or each field of view, where it lies.",
         .target = Choice::of(options.imageFlip, {{.key = "none", .label = "No"},
                                                  {.key = "vertical", .label = "Top to bottom"},
                                                  {.key = "horizontal", .label = "Left to right"},
                                                  {.key = "both", .label = "Both ways"}})}};
}

Ambiguity::Ambiguity(Question asked)
    : InputError(asked.file, "",
                 std::format("{} Settle it with --{}{}.", asked.problem, asked.key,
                             asked.choices.empty() ? "" : ": " + listSome(asked.choices, 12))),
      question_(std::make_shared<Question>(std::move(asked))) {}

} // namespace juxta
