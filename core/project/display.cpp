#include "core/project/display.h"

namespace juxta {

Settings settingsOf(Display& display) {
    return {{.key = "limits",
             .label = "A gene's limits are",
             .help = "Percentiles are of the cells that express it. The 0th is zero.",
             .target =
                 Choice::of(display.limits, {{"percentiles", "Percentiles"}, {"values", "Values"}}),
             .everyday = true},
            {.key = "low",
             .label = "Lower limit",
             .help = "Cells at or below it get the first colour.",
             .target = &display.low,
             .minimum = -1000,
             .maximum = 99'999,
             .everyday = true},
            {.key = "high",
             .label = "Upper limit",
             .help = "Cells at or above it get the last colour.",
             .target = &display.high,
             .minimum = -1000,
             .maximum = 99'999,
             .everyday = true},
            {.key = "stain",
             .label = "Image colour",
             .help = "For an image of one stain.",
             .target = Choice::of(display.stain, {{"blue", "Blue"},
                                                  {"grey", "Grey"},
                                                  {"green", "Green"},
                                                  {"magenta", "Magenta"},
                                                  {"orange", "Orange"}}),
             .everyday = true},
            {.key = "image-black",
             .label = "Image floor (%)",
             .help = "Raise it to hide the background. 0 is the automatic floor.",
             .target = &display.imageBlack,
             .minimum = -50,
             .maximum = 95,
             .everyday = true},
            {.key = "image-white",
             .label = "Image ceiling (%)",
             .help = "Lower it to bring out faint staining. 100 is the automatic ceiling.",
             .target = &display.imageWhite,
             .minimum = 5,
             .maximum = 400,
             .everyday = true}};
}

} // namespace juxta
