#pragma once

#include "core/base/random.h"
#include "core/learn/layers.h"

namespace juxta {

/// Scores a pair of cells from its cues: a linear term plus one hidden layer.
class PairDecoder : public Block {
public:
    PairDecoder();

    /// Makes every score zero, so that the first epochs are not worse than no decoder.
    void silence();

    /// `examples` are the matrices of PairExamples.
    void standardiseBy(const std::vector<Tensor>& examples);
    Tensor forward(const Tensor& cues);

    /// Ordinal: at each cut between two kinds of pair, the score tells those above from those
    /// below.
    Tensor loss(const std::vector<Tensor>& examples, Random& random);

private:
    Tensor mean_;
    Tensor scale_;
    Dense direct_;
    Dense hidden_;
    Dense out_;
    Tensor cuts_;
};

} // namespace juxta
