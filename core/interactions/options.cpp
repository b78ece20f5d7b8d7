#include "core/interactions/options.h"

#include <algorithm>

namespace juxta {

Settings settingsOf(TenetBlocks& blocks) {
    return {{.key = "gene-graph",
             .label = "Gene graph",
             .help = "The gene networks, their encoder and their loss.",
             .target = &blocks.geneGraph},
            {.key = "cecb",
             .label = "CECB",
             .help = "The channel enhancement and compensation blocks.",
             .target = &blocks.cecb},
            {.key = "seb",
             .label = "SEB",
             .help = "The synergistic enhancement block, on genes.",
             .target = &blocks.seb},
            {.key = "eeb",
             .label = "EEB",
             .help = "The elective enhancement block, on cells.",
             .target = &blocks.eeb},
            {.key = "tefd",
             .label = "TEFD layers",
             .help = "The two layers that follow each fusion.",
             .target = &blocks.fusionHead},
            {.key = "contrastive",
             .label = "Contrastive loss",
             .help = "Keeps each enhanced cell close to its own encoding.",
             .target = &blocks.contrastiveLoss},
            {.key = "smoothing",
             .label = "Masking and smoothing",
             .help = "Hides edges and genes in training, and smooths the embeddings over the "
                     "graph. Not in the paper.",
             .target = &blocks.smoothing},
            {.key = "pair-decoder",
             .label = "Pair decoder",
             .help = "Also judges a pair by the paths between its cells and by the genes that "
                     "neighbours share. Not in the paper.",
             .target = &blocks.pairDecoder}};
}

Settings settingsOf(InteractionOptions& options) {
    Settings settings = {
        {.key = "genes",
         .aliases = "-n",
         .label = "Genes per cell",
         .help = "The size of each cell's gene network. Ligands and receptors are chosen first.",
         .target = &options.genesPerCell,
         .minimum = 2,
         .maximum = 150,
         .everyday = true},
        {.key = "epochs",
         .label = "Epochs",
         .help =
             "Training steps, each on the whole tissue or, above 3,000 cells, on patches of it.",
         .target = &options.model.epochs,
         .minimum = 1,
         .maximum = 10000,
         .everyday = true},
        {.key = "folds",
         .label = "Folds",
         .help = "How many models are trained, each without one part of the pairs, which it then "
                 "scores.",
         .target = &options.folds,
         .minimum = 2,
         .maximum = 10},
        {.key = "test-share",
         .aliases = "-t",
         .label = "Share held out",
         .help =
             "Makes the paper's single fit, tested on this share of the edges. Zero fits in folds.",
         .target = &options.testShare,

         .maximum = 0.95},
        {.key = "lr",
         .aliases = "-lr",
         .label = "Learning rate",
         .help = "The size of the first training steps.",
         .target = &options.model.learningRate,
         .minimum = 0.0001,
         .maximum = 1},
        {.key = "fp",
         .aliases = "-fp",
         .label = "False edges",
         .help =
             "Adds this share of random edges to both training graphs, to test tolerance to noise.",
         .target = &options.falseEdges,
         .maximum = 1},
        {.key = "fn",
         .aliases = "-fn",
         .label = "Missing edges",
         .help = "Removes this share of the edges from both training graphs.",
         .target = &options.missingEdges,
         .maximum = 1},
        {.key = "pairs",
         .label = "Ligand-receptor table",
         .help = "A table of CellTalkDB, CellChatDB, CellPhoneDB or LIANA, or two columns of "
                 "genes, in place of the built-in list.",
         .target = &options.pairsFile,
         .everyday = true},
        {.key = "use-types",
         .label = "Show the model cell types",
         .help = "Adds each cell's type to its features.",
         .target = &options.useCellTypes},
        {.key = "use-position",
         .label = "Show the model positions",
         .help = "Adds X and Y to the features. Edges are made from positions, so scores then say "
                 "little about biology.",
         .target = &options.usePosition},
        {.key = "model",
         .label = "Saved model",
         .help = "A model that Juxta saved, to apply without training. It brings its own genes, "
                 "blocks, folds and seed.",
         .target = &options.modelFile},
        {.key = "train-further",
         .label = "Train it further",
         .help = "Goes on training the saved model on these data.",
         .target = &options.trainFurther}};
    std::ranges::move(settingsOf(options.model.blocks), std::back_inserter(settings));
    return settings;
}

} // namespace juxta
