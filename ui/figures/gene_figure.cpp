#include "ui/figures/gene_figure.h"

#include "ui/figures/annotations.h"
#include "ui/figures/figure_file.h"
#include "ui/state/qt_text.h"

#include <QObject>
#include <QPainter>

namespace juxta::ui {
namespace {

QString tr(const char* text) {
    return QObject::tr(text);
}

QString joined(QStringList sentences) {
    sentences.removeAll("");
    return sentences.join(' ');
}

QString initialWords() {
    return tr("Genes that vary together in cells like this one. Wider is a stronger partial "
              "correlation.");
}

QString refinedWords() {
    return tr("The links that the trained model finds most probable, as many as were inferred. "
              "They are not measured.");
}

QString landmarkWords(const TissueState& state, std::uint32_t cell) {
    const InferredGenes& genes = *state.interactions->genes;
    const std::vector<std::string>& ids = state.dataset->cells.ids;
    const std::uint32_t landmark = genes.landmarkOf(cell);
    return landmark == cell
               ? QString()
               : tr("Cell %1 has the initial network of cell %2, the landmark most like it.")
                     .arg(qs(ids[cell]), qs(ids[landmark]));
}

QString scoreWords(const TissueState& state) {
    const auto edge = state.selection.edge;
    const ScoredPair* pair =
        edge && state.interactions ? findPair(state.interactions->pairs, *edge) : nullptr;
    if (pair == nullptr) {
        return {};
    }
    return tr("Score %1, %2%3.")
        .arg(withSpread(pair->score, pair->spread, 2), qs(nameOf(pair->status(state.threshold))),
             pair->heldOut ? QString() : tr(", a training pair"));
}

QString ladderWords(const PairLadder& ladder) {
    if (ladder.rungs.front().empty()) {
        return tr("This data set measures none of the saved model's ligand-receptor pairs.");
    }
    return ladder.scaled
               ? tr("The values are scaled, and cannot say whether a gene is expressed. That takes "
                    "counts.")
               : tr("Numbers are normalised expression. An arrow is no evidence of signalling.");
}

GeneRing titledRing(const TissueState& state, std::uint32_t cell, bool refined) {
    GeneRing ring = GeneRing::of(*state.interactions, cell, refined);
    const Cells& cells = state.dataset->cells;
    const QString type = qs(cells.types[cell]);
    ring.title = (refined ? tr("Cell %1%2: refined network") : tr("Cell %1%2: initial network"))
                     .arg(qs(cells.ids[cell]), type.isEmpty() ? type : " (" + type + ")");
    return ring;
}

double ladderWidth(const GeneFigure& figure, const QRectF& box) {
    if (!figure.ladder) {
        return 0;
    }
    return figure.rings.empty()
               ? box.width()
               : std::min<double>(figure.ladder->naturalSize().width(), box.width() / 3);
}

} // namespace

QString whyNoFigure(const TissueState& state, GenePage page) {
    if (!state.interactions) {
        return tr("Train TENET to infer the gene networks.");
    }
    if (!state.interactions->genes) {
        return tr("This run had no gene graph. Switch it on, under Advanced, and train again.");
    }
    if (page != GenePage::Pair) {
        return state.selection.inspected() ? QString()
                                           : tr("Click a cell to see its gene network.");
    }
    if (state.interactions->genes->chosen.pairs.empty()) {
        return tr("No listed ligand is among the %1 genes together with its receptor. Another "
                  "ligand-receptor table may know pairs of this panel.")
            .arg(state.interactions->genes->chosen.names.size());
    }
    return state.selection.edge
               ? QString()
               : tr("Click a neighbour in the list, or an edge in the table or on the "
                    "tissue, to see the ligands and receptors of the pair.");
}

GeneFigure GeneFigure::compact(const TissueState& state, GenePage page) {
    const QString score = page == GenePage::Pair ? scoreWords(state) : QString();
    if (const QString obstacle = whyNoFigure(state, page); !obstacle.isEmpty()) {
        return {.words = joined({score, obstacle})};
    }
    const std::uint32_t cell = state.selection.inspected().value_or(0);
    if (page == GenePage::Pair) {
        const PairLadder ladder = PairLadder::of(*state.dataset, *state.interactions->genes, cell,
                                                 state.selection.partner().value_or(0));
        return {.ladder = ladder.rungs.front().empty() ? std::nullopt : std::optional(ladder),
                .words = joined({score, ladderWords(ladder)})};
    }
    const bool refined = page == GenePage::Refined;
    return {.rings = {GeneRing::of(*state.interactions, cell, refined)},
            .words =
                joined({refined ? refinedWords() : initialWords(), landmarkWords(state, cell)})};
}

GeneFigure GeneFigure::whole(const TissueState& state, GenePage page) {
    if (!whyNoFigure(state, page).isEmpty()) {
        return compact(state, page);
    }
    const std::uint32_t cell = state.selection.inspected().value_or(0);
    const QString initial = joined({tr("Initial:"), initialWords(), landmarkWords(state, cell)});
    if (page != GenePage::Pair) {
        return {.rings = {titledRing(state, cell, false), titledRing(state, cell, true)},
                .words = joined({initial, tr("Refined:"), refinedWords()})};
    }
    const std::uint32_t partner = state.selection.partner().value_or(0);
    GeneFigure figure = compact(state, page);
    figure.rings = {titledRing(state, cell, false), titledRing(state, partner, false)};
    figure.words = joined({figure.words, initial, landmarkWords(state, partner)});
    return figure;
}

QSize GeneFigure::naturalSize() const {
    QSize size = ladder ? ladder->naturalSize() : QSize(0, 0);
    for (const GeneRing& ring : rings) {
        size = {size.width() + ring.naturalSize().width(),
                std::max(size.height(), ring.naturalSize().height())};
    }
    return size;
}

QRectF GeneFigure::boxOfRing(std::size_t ring, const QRectF& box) const {
    const double between = ladderWidth(*this, box);
    const double width = (box.width() - between) / rings.size();
    // Title and key stay near the ring in a tall box.
    const double height = std::min(box.height(), width + 48);
    return {box.left() + ring * (width + between), box.center().y() - height / 2, width, height};
}

void GeneFigure::paint(QPainter& painter, const QRectF& box, const Theme& theme,
                       std::optional<std::uint32_t> focus) const {
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        rings[ring].paint(painter, boxOfRing(ring, box), theme, focus);
    }
    if (ladder) {
        const double side = (box.width() - ladderWidth(*this, box)) / 2 + 4;
        ladder->paint(painter, box.adjusted(side, 0, -side, 0), theme, focus);
    }
}

void writeGeneFigure(const std::filesystem::path& file, const TissueState& state, GenePage page) {
    constexpr int margin = 10;
    const GeneFigure figure = GeneFigure::whole(state, page);
    const QRect box({margin, margin}, figure.naturalSize());
    const QString caption =
        joined({state.dataset->simulated ? tr("Simulated tissue.") : QString(), figure.words});
    const QRect foot =
        QFontMetrics(figureFont())
            .boundingRect(box.translated(0, box.height() + margin), Qt::TextWordWrap, caption);
    writeFigure(file, {box.width() + 2 * margin, foot.bottom() + 2 * margin},
                [&](QPaintDevice& device) {
                    QPainter painter(&device);
                    figure.paint(painter, box, Theme::light());
                    painter.setFont(figureFont());
                    painter.setPen(Theme::light().muted);
                    painter.drawText(QRect(foot.topLeft(), box.size()), Qt::TextWordWrap, caption);
                });
}

} // namespace juxta::ui
