#include "core/segmentation/team_cells.h"

#include "core/data/team.h"
#include "core/segmentation/outlines.h"

namespace juxta::team {
namespace {

/// Cells farther apart do not shape each other's outlines.
constexpr double marginInSpacings = 4;

/// Along x.
struct Extent {
    double low = Box::infinity;
    double high = -Box::infinity;

    [[nodiscard]] Extent with(Extent other) const {
        return {.low = std::min(low, other.low), .high = std::max(high, other.high)};
    }
};

/// Lends each transcript that has a cell to the ranks of that cell.
class Loan {
public:
    Loan(std::span<const std::int32_t> cells, const IndexRows& ranksOfCell)
        : rowsFor_(IndexRows::gather(size(), [&](const auto& add) {
              for (std::uint32_t row = 0; row < cells.size(); ++row) {
                  if (cells[row] != noLabel) {
                      std::ranges::for_each(ranksOfCell[cells[row]],
                                            [&](auto to) { add(to, row); });
                  }
              }
          })) {}

    template <typename T>
    [[nodiscard]] std::vector<T> of(std::span<const T> column) const {
        Ragged<T> lent{.offsets = rowsFor_.offsets,
                       .values = std::vector<T>(rowsFor_.values.size())};
        std::ranges::transform(rowsFor_.values, lent.values.begin(),
                               [&](auto row) { return column[row]; });
        return exchange(lent).values;
    }

private:
    IndexRows rowsFor_;
};

std::vector<Extent> extentsOfCells(const Transcripts& transcripts,
                                   std::span<const std::int32_t> cells, std::size_t cellCount) {
    std::vector<Extent> extents(cellCount);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (cells[row] != noLabel) {
            extents[cells[row]] =
                extents[cells[row]].with({transcripts.x[row], transcripts.x[row]});
        }
    }
    combine(extents, std::mem_fn(&Extent::with));
    return extents;
}

} // namespace

Ragged<Point> traceOutlines(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                            std::size_t cellCount, const Nuclei& nuclei, const Job& job) {
    if (isAlone()) {
        return juxta::traceOutlines(transcripts, cells, cellCount, nuclei, job);
    }
    const std::vector<Extent> extents = extentsOfCells(transcripts, cells, cellCount);
    std::vector<std::uint32_t> fromLeft(cellCount);
    std::iota(fromLeft.begin(), fromLeft.end(), 0);
    std::ranges::stable_sort(fromLeft, {}, [&](std::uint32_t cell) { return extents[cell].low; });
    std::vector<Extent> strips(size());
    std::vector<bool> isOwn(cellCount);
    for (std::size_t place = 0; place < cellCount; ++place) {
        const std::size_t tracer = place * size() / cellCount;
        strips[tracer] = strips[tracer].with(extents[fromLeft[place]]);
        isOwn[fromLeft[place]] = tracer == rank();
    }
    const double margin = marginInSpacings * nuclei.usualSpacing;
    IndexRows ranksOfCell;
    for (const Extent cell : extents) {
        for (std::uint32_t tracer = 0; tracer < size(); ++tracer) {
            if (cell.low <= strips[tracer].high + margin &&
                cell.high >= strips[tracer].low - margin) {
                ranksOfCell.values.push_back(tracer);
            }
        }
        ranksOfCell.endRow();
    }
    const Loan loan(cells, ranksOfCell);
    const Transcripts borrowed{.x = loan.of<float>(transcripts.x),
                               .y = loan.of<float>(transcripts.y)};
    const Ragged<Point> rings =
        juxta::traceOutlines(borrowed, loan.of(cells), cellCount, nuclei, job);
    Ragged<Point> own;
    for (std::size_t cell = 0; cell < cellCount; ++cell) {
        own.addRow(isOwn[cell] ? rings[cell] : Ring());
    }
    return joinedRows(own);
}

Expression countTranscripts(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                            std::size_t cellCount) {
    if (isAlone()) {
        return juxta::countTranscripts(transcripts, cells, cellCount);
    }
    IndexRows rankOfCell;
    for (std::size_t cell = 0; cell < cellCount; ++cell) {
        rankOfCell.addRow(std::array{static_cast<std::uint32_t>(cell * size() / cellCount)});
    }
    const Loan loan(cells, rankOfCell);
    const Transcripts borrowed{.genes = {.names = transcripts.genes.names,
                                         .codes = loan.of<std::int32_t>(transcripts.genes.codes)}};
    Expression counts = juxta::countTranscripts(borrowed, loan.of(cells), cellCount);
    // The ranks' cells follow each other, so their offsets add up.
    combine(counts.cells.offsets);
    counts.cells.values = collectAt<Expression::Entry>(0, counts.cells.values).values;
    return leads() ? std::move(counts) : Expression();
}

} // namespace juxta::team
