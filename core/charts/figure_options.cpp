#include "core/charts/figure_options.h"

namespace juxta {

Settings settingsOf(FigureOptions& options) {
    return {{.key = "width",
             .label = "Width (mm)",
             .help = "Of the whole figure, with its legend.",
             .target = &options.widthMm,
             .minimum = 50,
             .maximum = 1200,
             .everyday = true},
            {.key = "height",
             .label = "Height (mm)",
             .help = "With 0, it follows the tissue and the legend.",
             .target = &options.heightMm,
             .minimum = 0,
             .maximum = 1200,
             .everyday = true},
            {.key = "text",
             .label = "Text size (pt)",
             .help = "Markers and lines grow with it. Most journals ask for 5 to 8.",
             .target = &options.textPoints,
             .minimum = 5,
             .maximum = 54,
             .everyday = true},
            {.key = "dpi",
             .label = "Resolution (dpi)",
             .help = "Of PNG and TIFF, and of the images and dense layers within PDF and SVG.",
             .target = &options.dpi,
             .minimum = 72,
             .maximum = 2400,
             .everyday = true},
            {.key = "background",
             .label = "Background",
             .help = "A clear one has dark text, for a light page.",
             .target = Choice::of(options.paper,
                                  {{"white", "White"}, {"dark", "Dark"}, {"clear", "Clear"}}),
             .everyday = true}};
}

} // namespace juxta
