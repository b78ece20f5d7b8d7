#include "ui/figures/colouring.h"

#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {
namespace {

QColor unlabelledColour(const Theme& theme) {
    return mix(theme.muted, theme.background, 0.4);
}

CellColouring byLabel(const Labels& labels, std::span<const Colour> colours, std::size_t cells,
                      const QString& title, const Theme& theme) {
    if (labels.empty()) {
        return {.colours = std::vector(
                    cells, QColor(0x7b62b3).rgb())}; // The purple of the paper's Figure 2A
    }
    CellColouring result{.legend = {LegendRow::title(title)}};
    for (const std::int32_t code : labels.codes) {
        result.colours.push_back(
            (code == noLabel ? unlabelledColour(theme) : QColor(colours[code])).rgb());
    }
    for (std::size_t code = 0; code < labels.names.size(); ++code) {
        result.legend.push_back(
            LegendRow::entry(qs(labels.names[code]), Symbol::Disc, colours[code]));
    }
    if (const auto missing = std::ranges::find(labels.codes, noLabel);
        missing != labels.codes.end()) {
        result.legend.push_back(LegendRow::entry(QObject::tr("No label"), Symbol::Disc,
                                                 result.colours[missing - labels.codes.begin()]));
    }
    return result;
}

/// A gene's values, as shares of the way between its limits.
struct GeneLevels {
    GeneLevels(const Expression& expression, std::uint32_t gene, const Display& display)
        : shares(expression.valuesOf(gene)), low(display.low), high(display.high) {
        if (display.limits == Display::Limits::Percentiles) {
            std::vector<float> filled = shares;
            std::erase(filled, 0);
            const auto at = [&](double percent) {
                return quantile(filled, std::clamp(percent, 0.0, 100.0) / 100);
            };
            // Scaled values have no zero to start from, and one outlier must not hide the rest.
            const double least = expression.kind == ValueKind::Scaled ? at(1) : 0;
            low = low > 0 ? at(low) : least;
            high = at(high);
        }
        high = std::max(high, low + 1e-6);
        for (float& share : shares) {
            share = static_cast<float>(std::clamp((share - low) / (high - low), 0.0, 1.0));
        }
    }

    std::vector<float> shares;
    double low;
    double high;
};

/// 256 steps of a ramp, since a million cells would each take long to mix.
template <typename ColourAt>
std::vector<QRgb> stepsOf(const ColourAt& colourAt) {
    std::vector<QRgb> steps(256);
    for (int step = 0; step < 256; ++step) {
        steps[step] = colourAt(step / 255.0).rgb();
    }
    return steps;
}

/// Of several genes, a cell shows the one that is nearest to its upper limit.
CellColouring byGenes(const TissueState& state, std::span<const std::uint32_t> genes,
                      const Theme& theme) {
    const Expression& expression = state.dataset->expression;
    CellColouring result{.colours = std::vector<QRgb>(expression.cells.size())};
    std::vector<float> highest(result.colours.size(), -1);
    for (std::size_t place = 0; place < genes.size(); ++place) {
        const GeneLevels levels(expression, genes[place], state.display);
        const auto colourAt = [&](double share) {
            return genes.size() == 1 ? theme.ramp(share)
                                     : mix(theme.faint, geneColour(place), share);
        };
        const std::vector<QRgb> steps = stepsOf(colourAt);
        for (std::size_t cell = 0; cell < highest.size(); ++cell) {
            if (levels.shares[cell] > highest[cell]) {
                highest[cell] = levels.shares[cell];
                result.colours[cell] = steps[qRound(255 * highest[cell])];
            }
        }
        result.legend.push_back(LegendRow::title(QStringLiteral("%1 (%2)").arg(
            qs(expression.genes[genes[place]]), qs(describe(expression.kind)))));
        result.legend.push_back(LegendRow::ramp((levels.low != 0 ? "≤ " : "") + rounded(levels.low),
                                                "≥ " + rounded(levels.high), colourAt));
    }
    if (genes.size() > 1) {
        result.legend.push_back(LegendRow::note(QObject::tr("Each cell's highest gene")));
    }
    return result;
}

CellColouring byType(const TissueState& state, const Theme& theme) {
    const Cells& cells = state.dataset->cells;
    CellColouring result =
        byLabel(cells.types, state.typeColours, cells.size(), QObject::tr("Cell type"), theme);
    for (std::size_t type = 0; !cells.types.empty() && type < cells.types.names.size(); ++type) {
        LegendRow& row = result.legend[type + 1];
        row.type = cells.types.names[type];
        if (state.display.hiddenTypes.contains(row.type)) {
            row.symbol = Symbol::Ring;
            row.upperText = QObject::tr("hidden");
        }
    }
    const std::vector<bool> hidden = hiddenCells(state);
    for (std::size_t cell = 0; cell < hidden.size(); ++cell) {
        result.colours[cell] = hidden[cell] ? hiddenColour : result.colours[cell];
    }
    return result;
}

/// By id, so that a cell keeps its colour from one segmentation to the next.
QRgb colourOfId(const std::string& id) {
    return categoryColour(std::hash<std::string>()(id) % 14).rgb();
}

} // namespace

std::vector<std::uint32_t> shownGenes(const TissueState& state) {
    const std::vector<std::string>& names = state.dataset->expression.genes;
    if (state.colourBy != ColourBy::Gene || names.empty()) {
        return {};
    }
    std::vector<std::uint32_t> genes = {state.gene};
    for (const std::int32_t gene : matchNames(state.display.moreGenes, names)) {
        if (gene != noLabel && genes.size() < mostShownGenes) {
            genes.push_back(gene);
        }
    }
    return genes;
}

QColor geneColour(std::size_t place) {
    // Of Okabe and Ito.
    constexpr std::array<QRgb, mostShownGenes> colours = {0xd55e00, 0x0072b2, 0x009e73,
                                                          0xcc79a7, 0xe69f00, 0x56b4e9};
    return colours[place];
}

std::vector<bool> hiddenCells(const TissueState& state) {
    const Labels& types = state.dataset->cells.types;
    std::vector<bool> hidden(state.dataset->cells.size());
    if (state.colourBy == ColourBy::CellType && !state.display.hiddenTypes.empty()) {
        std::vector<bool> isHidden(types.names.size());
        for (std::size_t type = 0; type < isHidden.size(); ++type) {
            isHidden[type] = state.display.hiddenTypes.contains(types.names[type]);
        }
        for (std::size_t cell = 0; cell < types.codes.size(); ++cell) {
            hidden[cell] = types.codes[cell] != noLabel && isHidden[types.codes[cell]];
        }
    }
    return hidden;
}

CellColouring colourCells(const TissueState& state, const Theme& theme) {
    const Cells& cells = state.dataset->cells;
    if (const auto genes = shownGenes(state); !genes.empty() && cells.size() > 0) {
        return byGenes(state, genes, theme);
    }
    if (state.colourBy == ColourBy::Cell) {
        CellColouring result;
        for (const std::string& id : cells.ids) {
            result.colours.push_back(colourOfId(id));
        }
        return result;
    }
    if (state.colourBy == ColourBy::Domain && state.domains) {
        return byLabel(*state.domains, paletteColours(state.domains->names.size()), cells.size(),
                       QObject::tr("Spatial domain"), theme);
    }
    return state.colourBy == ColourBy::Sample
               ? byLabel(cells.samples, paletteColours(cells.samples.names.size()), cells.size(),
                         QObject::tr("Sample"), theme)
               : byType(state, theme);
}

CellColouring colourCandidates(const TissueState& state, const Theme& theme) {
    const bool other = state.showing == Showing::Other;
    const std::vector<std::string>& ids = state.segmentation->candidateIds;
    const std::size_t count = other ? state.comparison->other->cellCount : ids.size();
    const std::size_t shared = other ? state.comparison->nucleusCount : count;
    CellColouring result{.colours = std::vector(count, unlabelledColour(theme).rgb())};
    if (state.colourBy == ColourBy::Cell || state.colourBy == ColourBy::Confidence) {
        for (std::size_t cell = 0; cell < count; ++cell) {
            result.colours[cell] = colourOfId(cell < shared ? ids[cell] : std::to_string(cell));
        }
    } else if (state.colourBy != ColourBy::Gene) { // Counts are known for our cells only
        const CellColouring ours = colourCells(state, theme);
        result.legend = ours.legend;
        for (std::size_t cell = 0; cell < std::min(shared, count); ++cell) {
            if (const std::int32_t row = state.scores->rowOfCandidate[cell]; row != noLabel) {
                result.colours[cell] = ours.colours[row];
            }
        }
    }
    return result;
}

} // namespace juxta::ui
