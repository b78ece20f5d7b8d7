#include "core/segmentation/options.h"

namespace juxta {

SeggerOptions SegmentationOptions::network() const {
    const auto sized = [&](int layers, int heads, int channels) {
        // Wider networks need shorter steps.
        return SeggerOptions{.epochs = model.epochs,
                             .learningRate = model.learningRate * 32 / (heads * channels),
                             .layers = layers,
                             .heads = heads,
                             .channels = channels};
    };
    const std::array sizes{model, sized(5, 3, 32), sized(3, 4, 16), sized(4, 4, 32),
                           sized(5, 8, 32)};
    return sizes[static_cast<std::size_t>(size)];
}

Settings settingsOf(SegmentationOptions& options) {
    return {
        {.key = "rule",
         .label = "Method",
         .help = "How transcripts are given to cells. The published rule and nucleus expansion are "
                 "there for comparison.",
         .target = Choice::of(options.rule, {{"geometry", "Segger + shape"},
                                             {"published", "Segger, published"},
                                             {"expansion", "Nucleus expansion"}}),
         .everyday = true},
        {.key = "fragments",
         .label = "Find cells without a nucleus",
         .help = "Groups of transcripts that no nucleus explains become cells, named as fragments.",
         .target = &options.fragments,
         .everyday = true},
        {.key = "score-cut",
         .label = "Lowest score",
         .help =
             "A transcript stays unassigned when its likeliest cell is less probable than this.",
         .target = &options.scoreCut,
         .maximum = 1},
        {.key = "expansion",
         .label = "Expansion (µm)",
         .help = "How far nucleus expansion reaches, as a method and as a baseline.",
         .target = &options.expansionUm,
         .maximum = 50},
        {.key = "reference",
         .label = "Single-cell reference",
         .help = "An .h5ad file with cell types, whose profiles describe the genes. Without it, "
                 "they are learned from the slide.",
         .target = &options.referenceFile},
        {.key = "model",
         .label = "Saved model",
         .help = "A model trained on another slide with the same or an overlapping panel, to use "
                 "instead of training.",
         .target = &options.modelFile},
        {.key = "links",
         .label = "Use the link score",
         .help = "Switched off, only the positions of transcripts and nuclei decide, which shows "
                 "what the network adds.",
         .target = &options.useLinks},
        {.key = "tile",
         .label = "Tile width (µm)",
         .help = "Smaller tiles need less memory. With 0, it follows the density of the slide.",
         .target = &options.tileUm,
         .maximum = 10000},
        {.key = "tile-shift",
         .label = "Tile shift (µm)",
         .help = "Moves the grid of tiles in X and Y, to check that it leaves no seams.",
         .target = &options.tileShiftUm,
         .maximum = 10000},
        {.key = "epochs",
         .label = "Epochs",
         .help = "The most passes over the training tiles.",
         .target = &options.model.epochs,
         .minimum = 1,
         .maximum = 1000},
        {.key = "lr",
         .aliases = "-lr",
         .label = "Learning rate",
         .help = "The size of the first training steps.",
         .target = &options.model.learningRate,
         .minimum = 0.0001,
         .maximum = 1},
        {.key = "size",
         .label = "Network size",
         .help = "Custom uses the three settings below. The others, as layers × heads × channels, "
                 "are those of Segger's authors: published 5 × 3 × 32, small 3 × 4 × 16, medium 4 "
                 "× 4 × 32 and large 5 × 8 × 32, each with the learning rate scaled to its width.",
         .target = Choice::of(options.size, {{"custom", "Custom"},
                                             {"published", "Published"},
                                             {"small", "Small"},
                                             {"medium", "Medium"},
                                             {"large", "Large"}})},
        {.key = "layers",
         .label = "Layers",
         .help = "Rounds of attention.",
         .target = &options.model.layers,
         .minimum = 1,
         .maximum = 6},
        {.key = "heads",
         .label = "Heads",
         .help = "Attention heads in each layer.",
         .target = &options.model.heads,
         .minimum = 1,
         .maximum = 8},
        {.key = "channels",
         .label = "Channels per head",
         .help = "Multiples of 8 are fastest.",
         .target = &options.model.channels,
         .minimum = 4,
         .maximum = 128}};
}

} // namespace juxta
