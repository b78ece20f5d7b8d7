#pragma once

#include "core/base/parallel.h"
#include "core/segmentation/candidates.h"
#include "core/segmentation/lattice.h"
#include "core/segmentation/mixture.h"

namespace juxta {

/// Joins Segger's link scores, which know no distances, to a shape for each cell. Cells compete for
/// the plane, and their shapes are fitted to the transcripts as a marked Poisson process.
class CellFit {
public:
    struct Cell {
        Point centre;
        Point origin;      ///< Where a fragment was first proposed
        float density = 0; ///< Zero for a fragment that has been removed
        float area = 0;
    };

    /// Starts from the nuclei. The patch and the job must outlive the fit.
    CellFit(const Patch& patch, TissueModel tissue, const Job& job);

    /// Finds the rivals at every place and their links, from a row per gene and per cell. Needed
    /// before anything else, and after fragments have been added.
    void link(const Matrix& genes, const Matrix& cells);
    /// One step for every cell, and with `learn` for what they have in common too.
    void refit(bool learn);

    void addFragment(Point centre);
    void removeFragment(std::size_t cell) { cells_[cell].density = 0; }

    /// The cell that surely holds each transcript, or noLabel.
    [[nodiscard]] std::vector<std::int32_t> members() const;
    [[nodiscard]] std::vector<Candidates> candidates() const;

    [[nodiscard]] const Patch& patch() const { return *patch_; }
    [[nodiscard]] const TissueModel& tissue() const { return tissue_; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    /// The nuclei, and then the fragments.
    [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }

    /// A site with the transcripts that are nearest to it, which share its rivals.
    struct Site {
        std::size_t index;
        const std::array<std::int32_t, rivalCount>& cells;
        Rivals rivals;
        const Place& place;
        std::span<const std::uint32_t> transcripts;
        std::span<const Place> places; ///< Of the transcripts
    };
    [[nodiscard]] Site site(std::size_t index) const;
    [[nodiscard]] Mixture mixtureAt(const Place& place, const Rivals& rivals) const;

    /// In parallel.
    template <typename Visit>
    void forEachOccupiedSite(const Visit& visit) const {
        parallelFor(transcriptsAt_.size(), 2048, *job_, [&](std::size_t index) {
            if (!transcriptsAt_[index].empty()) {
                visit(site(index));
            }
        });
    }

private:
    struct Sums;
    void observe(const Site& site, Sums& sums) const;
    [[nodiscard]] Place placeAt(Point point,
                                const std::array<std::int32_t, rivalCount>& cells) const;
    void findRivals();

    const Patch* patch_;
    const Job* job_;
    TissueModel tissue_;
    Lattice lattice_;
    IndexRows transcriptsAt_;

    std::vector<Cell> cells_;
    std::vector<CellShape> shapes_;
    std::vector<ByDirection> nuclearRadii_;

    std::vector<std::array<std::int32_t, rivalCount>> rivalsAt_; ///< noLabel where there are few
    std::vector<Place> sitePlaces_;
    std::vector<Place> places_; ///< In the order of transcriptsAt_
};

} // namespace juxta
