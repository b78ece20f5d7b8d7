#pragma once

#include "core/learn/segger.h"
#include "core/segmentation/slide.h"

namespace juxta {

/// Joins Segger's link scores, which know no distances, to an ellipse for each cell, a background
/// class and the agreement of neighbouring transcripts, by alternating assignment and refitting.
class CellFit {
public:
    /// Starts from the nuclei. The slide and the job must outlive the fit.
    CellFit(const Slide& slide, double validationAuroc, const Job& job);

    /// Scores each transcript against its nearest cells. Needed after cells have been added.
    void setLinks(const LinkEmbeddings& links, const Matrix& geneEmbeddings);
    void iterate(int rounds);

    /// Adds a cell without a nucleus, starting from these transcripts.
    void addFragment(std::span<const std::uint32_t> transcripts);

    /// Each transcript's likeliest cell and its probability; noLabel where background is likelier.
    [[nodiscard]] const Assignment& assignment() const { return assignment_; }

    /// The link of a transcript to its likeliest cell. Below zero, a random cell would suit better.
    [[nodiscard]] float bestLink(std::size_t transcript) const;

    /// How far from its nucleus a cell may well extend in this tissue.
    [[nodiscard]] double reach() const { return reach_; }

private:
    static constexpr std::size_t candidateCount = 5;

    struct Candidate {
        std::int32_t cell = noLabel;
        float evidence = 0; ///< All that does not change between rounds, as a log ratio
        float link = 0;
        float probability = 0;
    };
    using Candidates = std::array<Candidate, candidateCount>;

    struct Shape {
        Point centre;
        Covariance precision; ///< The edge of the cell is where its quadratic form is 1
    };

    void assign();
    void refit();
    [[nodiscard]] Covariance expectedSpread(std::size_t cell) const;

    const Slide* slide_;
    const Job* job_;
    float trust_;
    double reach_;
    double growth_; ///< The usual ratio of a cell's spread to that of its nucleus
    std::vector<Shape> shapes_;
    std::vector<Candidates> candidates_;
    Assignment assignment_;
};

} // namespace juxta
