#pragma once

namespace juxta {

/// Each can be switched off for ablation. With all off, TENET is a plain GCN auto-encoder.
struct TenetBlocks {
    bool geneGraph = true;
    bool cecb = true;
    bool seb = true;
    bool eeb = true;
    bool fusionHead = true;
    bool contrastiveLoss = true;

    // Not in the paper.
    bool smoothing = true;
    bool pairDecoder = true;

    bool operator==(const TenetBlocks&) const = default;
};

struct TenetOptions {
    int epochs = 120;
    double learningRate = 0.01;
    TenetBlocks blocks;

    bool operator==(const TenetOptions&) const = default;
};

} // namespace juxta
