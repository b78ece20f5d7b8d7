#include "ui/figures/pair_ladder.h"

#include "core/genes/normalise.h"
#include "ui/figures/annotations.h"
#include "ui/figures/line_key.h"
#include "ui/state/qt_text.h"

#include <QObject>
#include <QPainter>

namespace juxta::ui {
namespace {

using Rung = PairLadder::Rung;

constexpr double headHeight = 22;
constexpr double rowHeight = 15;
constexpr double padding = 6;
/// Each direction has a row for its heading.
constexpr double heightWithoutRungs = headHeight + 2 * (rowHeight + padding) + keyHeight + 2;

QPen penFor(bool expressed, const Theme& theme) {
    return expressed ? QPen(theme.accent, 1.8, Qt::SolidLine, Qt::FlatCap)
                     : QPen(theme.muted, 1, Qt::DotLine, Qt::FlatCap);
}

/// Paints from the top down.
class LadderPainter {
public:
    LadderPainter(QPainter& painter, const PairLadder& ladder, const QRectF& box,
                  const Theme& theme)
        : painter_(&painter), ladder_(&ladder), theme_(theme), top_(box.top()) {
        const QSizeF size(std::min(0.41 * box.width(), 150.0), box.height());
        columns_ = {QRectF(box.topLeft(), size),
                    QRectF(box.topRight() - QPointF(size.width(), 0), size)};
    }

    void paintCells() {
        painter_->setFont(figureFont(true));
        for (int side = 0; side < 2; ++side) {
            painter_->setPen(Qt::NoPen);
            painter_->setBrush(mix(theme_.background, theme_.faint, 0.4));
            painter_->drawRoundedRect(columns_[side], 6, 6);
            write(rowOf(side, headHeight), QObject::tr("Cell %1").arg(ladder_->cells[side]),
                  Qt::AlignHCenter, theme_.text);
        }
        top_ += headHeight;
    }

    void paintDirection(int sender, std::size_t room, std::optional<std::uint32_t> focus) {
        QFont font = figureFont();
        font.setPixelSize(11);
        painter_->setFont(font);
        const std::vector<Rung>& rungs = ladder_->rungs[sender];
        const std::size_t shown = std::min(room, rungs.size());
        write(rowOf(sender), QObject::tr("Ligand"), Qt::AlignLeft, theme_.muted);
        write(rowOf(1 - sender), QObject::tr("Receptor"), Qt::AlignLeft, theme_.muted);
        if (shown < rungs.size()) {
            write({columns_[0].right(), top_, columns_[1].left() - columns_[0].right(), rowHeight},
                  QObject::tr("%1 of %2").arg(shown).arg(rungs.size()), Qt::AlignHCenter,
                  theme_.muted);
        }
        top_ += rowHeight;
        for (const Rung& rung : std::span(rungs).first(shown)) {
            const bool dimmed = focus && rung.genes.ligand != focus && rung.genes.receptor != focus;
            painter_->setOpacity(dimmed ? 0.25 : 1);
            paintGene(sender, rung.genes.ligand, rung.ligand);
            paintGene(1 - sender, rung.genes.receptor, rung.receptor);
            paintArrow(sender, rung.expressed);
            top_ += rowHeight;
        }
        painter_->setOpacity(1);
        top_ += padding;
    }

private:
    [[nodiscard]] QRectF rowOf(int side, double height = rowHeight) const {
        return {columns_[side].left() + padding, top_, columns_[side].width() - 2 * padding,
                height};
    }

    void write(const QRectF& box, const QString& text, Qt::Alignment alignment,
               const QColor& colour) {
        painter_->setPen(colour);
        painter_->drawText(
            box, static_cast<int>(alignment | Qt::AlignVCenter),
            QFontMetricsF(painter_->font()).elidedText(text, Qt::ElideMiddle, box.width()));
    }

    void paintGene(int side, std::uint32_t gene, float value) {
        const bool absent = value == 0 && !ladder_->scaled;
        const QString number = absent ? "0" : fixed(value, 1);
        const double taken = painter_->fontMetrics().horizontalAdvance(number) + 4;
        write(rowOf(side).adjusted(0, 0, -taken, 0), ladder_->names[gene], Qt::AlignLeft,
              absent ? theme_.muted : theme_.text);
        write(rowOf(side), number, Qt::AlignRight, theme_.muted);
    }

    void paintArrow(int sender, bool expressed) {
        const double middle = top_ + rowHeight / 2;
        const std::array ends = {QPointF(columns_[0].right() + 3, middle),
                                 QPointF(columns_[1].left() - 3, middle)};
        const QPointF tip = ends[1 - sender];
        const QPointF neck = tip + QPointF(sender == 0 ? -7 : 7, 0);
        const QPen pen = penFor(expressed, theme_);
        const QPointF wing(0, expressed ? 3.6 : 2.4);
        painter_->setPen(pen);
        painter_->drawLine(ends[sender], neck);
        painter_->setPen(Qt::NoPen);
        painter_->setBrush(pen.color());
        painter_->drawPolygon(QPolygonF({tip, neck + wing, neck - wing}));
    }

    QPainter* painter_;
    const PairLadder* ladder_;
    Theme theme_;
    std::array<QRectF, 2> columns_;
    double top_;
};

} // namespace

PairLadder PairLadder::of(const Dataset& dataset, const InferredGenes& genes, std::uint32_t first,
                          std::uint32_t second) {
    PairLadder ladder{.cells = {qs(dataset.cells.ids[first]), qs(dataset.cells.ids[second])},
                      .scaled = dataset.expression.kind == ValueKind::Scaled};
    std::ranges::transform(genes.chosen.names, std::back_inserter(ladder.names), qs);
    const std::vector<std::uint32_t> onPanel = findGenes(dataset.expression, genes.chosen.names);
    const std::array values = {genes.values[first], genes.values[second]};
    for (int sender = 0; sender < 2; ++sender) {
        for (const GenePair pair : genes.chosen.pairs) {
            if (onPanel[pair.ligand] != absentGene && onPanel[pair.receptor] != absentGene) {
                Rung rung{.genes = pair,
                          .ligand = values[sender][pair.ligand],
                          .receptor = values[1 - sender][pair.receptor]};
                rung.expressed = !ladder.scaled && rung.ligand > 0 && rung.receptor > 0;
                ladder.rungs[sender].push_back(rung);
            }
        }
        std::ranges::stable_sort(ladder.rungs[sender], std::greater(), [](const Rung& rung) {
            return std::pair(std::min(rung.ligand, rung.receptor),
                             std::max(rung.ligand, rung.receptor));
        });
    }
    return ladder;
}

QSize PairLadder::naturalSize() const {
    const auto needed = [&](int sender) {
        return scaled ? std::ssize(rungs[sender])
                      : std::ranges::count(rungs[sender], true, &Rung::expressed);
    };
    return {320,
            static_cast<int>(heightWithoutRungs + 2 * rowHeight * std::max(needed(0), needed(1)))};
}

void PairLadder::paint(QPainter& painter, const QRectF& box, const Theme& theme,
                       std::optional<std::uint32_t> focus) const {
    const auto room = static_cast<std::size_t>(
        std::max((box.height() - heightWithoutRungs) / (2 * rowHeight), 0.0));
    const double height = heightWithoutRungs + 2 * rowHeight * std::min(room, rungs.front().size());
    const QRectF used(box.left(), box.center().y() - height / 2, box.width(), height);
    LadderPainter ladder(painter, *this, used.adjusted(0, 0, 0, -keyHeight - 2), theme);
    ladder.paintCells();
    ladder.paintDirection(0, room, focus);
    ladder.paintDirection(1, room, focus);

    std::vector<KeyEntry> key = {
        {.text = scaled ? QObject::tr("Listed pair") : QObject::tr("Not both"),
         .pen = penFor(false, theme)}};
    if (!scaled) {
        const auto count = std::ranges::count(rungs[0], true, &Rung::expressed) +
                           std::ranges::count(rungs[1], true, &Rung::expressed);
        key.insert(key.begin(), {.text = QObject::tr("Both expressed %1").arg(count),
                                 .pen = penFor(true, theme)});
    }
    paintLineKey(painter, used, key, theme);
}

} // namespace juxta::ui
