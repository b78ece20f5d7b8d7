#include "ui/figures/embedding_figure.h"

#include "core/base/statistics.h"
#include "ui/figures/annotations.h"
#include "ui/figures/colouring.h"
#include "ui/figures/figure_file.h"
#include "ui/figures/shape_painter.h"
#include "ui/state/qt_text.h"

#include <QPainter>

namespace juxta::ui {
namespace {

/// The largest types first. A name that would cover another is left to the legend.
void paintNames(QPainter& painter, const Embedding& embedding, const Labels& types,
                const Viewport& viewport, const Theme& theme) {
    const IndexRows rowsByType =
        groupByLabel(take(types.codes, embedding.cells), types.names.size());
    std::vector<std::size_t> sizes(rowsByType.size());
    std::adjacent_difference(rowsByType.offsets.begin() + 1, rowsByType.offsets.end(),
                             sizes.begin());
    painter.setFont(figureFont(true));
    std::vector<QRectF> taken;
    for (const std::uint32_t type : descendingOrder(sizes)) {
        std::vector<double> xs;
        std::vector<double> ys;
        for (const std::uint32_t row : rowsByType[type]) {
            xs.push_back(embedding.places[row].x);
            ys.push_back(embedding.places[row].y);
        }
        const QString name =
            painter.fontMetrics().elidedText(qs(types.names[type]), Qt::ElideRight, 160);
        QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(name) + 8,
                   painter.fontMetrics().height());
        box.moveCenter(viewport.toScreen({median(xs), median(ys)}));
        // Above a group that it would hide.
        if ((quantile(ys, 0.9) - quantile(ys, 0.1)) * viewport.scale < 2 * box.height()) {
            box.translate(0, -std::min(box.top(), 1.3 * box.height()));
        }
        box.moveLeft(std::max(0.0, std::min(box.left(), viewport.size.width() - box.width())));
        if (!xs.empty() && std::ranges::none_of(
                               taken, [&](const QRectF& other) { return other.intersects(box); })) {
            taken.push_back(box);
            painter.setPen(Qt::NoPen);
            painter.setBrush(withAlpha(theme.background, 0.8));
            painter.drawRoundedRect(box, 3, 3);
            painter.setPen(theme.text);
            painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, name);
        }
    }
}

} // namespace

Viewport Embedding::fittedTo(QSizeF size, double reserved) const {
    Box bounds;
    std::ranges::for_each(places, [&](Point place) { bounds.include(place); });
    Viewport viewport{.size = size};
    if (!bounds.empty()) {
        viewport.fit(bounds.grown(0.02 * std::max({bounds.size().x, bounds.size().y, 1.0})),
                     reserved);
    }
    return viewport;
}

std::optional<Point> Embedding::placeOf(std::uint32_t cell) const {
    const auto found = std::ranges::lower_bound(cells, cell);
    return found != cells.end() && *found == cell ? std::optional(places[found - cells.begin()])
                                                  : std::nullopt;
}

void paintEmbedding(QPainter& painter, const Embedding& embedding, const TissueState& state,
                    const Viewport& viewport, const Theme& theme, const Job& job) {
    const std::vector<QRgb> colours = colourCells(state, theme).colours;
    const double pixels = std::clamp(220 / std::sqrt(embedding.cells.size() + 1.0), 1.2, 6.0);
    Markers chosen{.smallestPixels = pixels, .largestPixels = pixels};
    Markers dimmed = chosen;
    const auto& group = state.selection.group;
    for (std::size_t row = 0; row < embedding.cells.size(); ++row) {
        const std::uint32_t cell = embedding.cells[row];
        if (colours[cell] == hiddenColour) {
            continue;
        }
        if (!group || std::ranges::binary_search(group->cells, cell)) {
            chosen.add(embedding.places[row], colours[cell]);
        } else {
            dimmed.add(embedding.places[row], mix(colours[cell], theme.background, 0.7).rgb());
        }
    }
    paintDrawing(painter, {.shapes = {std::move(dimmed), std::move(chosen)}}, viewport, job);
    if (!state.dataset->cells.types.empty()) {
        paintNames(painter, embedding, state.dataset->cells.types, viewport, theme);
    }
}

void writeEmbeddingFigure(const std::filesystem::path& file, const Embedding& embedding,
                          const TissueState& state) {
    const QSize size(760, 560);
    const Theme theme = Theme::light();
    const Viewport viewport = embedding.fittedTo(size, legendWidth);
    writeFigure(file, size, [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.fillRect(QRect({}, size), theme.background);
        paintEmbedding(painter, embedding, state, viewport, theme, {});
        paintAnnotations(
            painter,
            {.legend = colourCells(state, theme).legend, .simulated = state.dataset->simulated},
            viewport, theme);
    });
}

} // namespace juxta::ui
