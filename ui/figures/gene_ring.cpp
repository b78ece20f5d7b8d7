#include "ui/figures/gene_ring.h"

#include "core/interactions/refined_genes.h"
#include "core/results/refined_links.h"
#include "ui/figures/annotations.h"
#include "ui/figures/gene_order.h"
#include "ui/figures/line_key.h"
#include "ui/state/qt_text.h"

#include <QObject>
#include <QPainter>
#include <QPainterPath>
#include <map>
#include <numbers>

namespace juxta::ui {
namespace {

using Kind = GeneRing::Kind;
using Focus = std::optional<std::uint32_t>;

constexpr double fullTurn = 2 * std::numbers::pi;
constexpr double titleHeight = 24;
constexpr double nameGap = 5;
constexpr int smallestFont = 9;

QColor colourOf(Kind kind, const Theme& theme) {
    // In the order of Kind. The last three are the reconstruction's.
    const std::array<QColor, 5> colours = {mix(0x8a3fc0, theme.text, 0.12), 0x12a08a, theme.accent,
                                           0xe8590c, mix(theme.muted, theme.background, 0.35)};
    return colours[static_cast<int>(kind)];
}

QString nameOf(Kind kind) {
    return QStringList{QObject::tr("Positive"), QObject::tr("Negative"), QObject::tr("Kept"),
                       QObject::tr("New"), QObject::tr("Dropped")}[static_cast<int>(kind)];
}

/// Where things go in a box.
struct Geometry {
    Geometry(const GeneRing& shown, const QRectF& box) : ring(&shown), font(figureFont()) {
        const QRectF area = box.adjusted(0, shown.title.isEmpty() ? 0 : titleHeight, 0, -keyHeight);
        const double half = std::max(std::min(area.width(), area.height()) / 2 - 2, 20.0);
        const double pitch = fullTurn * 0.7 * half / shown.names.size();
        font.setPixelSize(std::clamp(static_cast<int>(0.85 * pitch), smallestFont, 13));
        for (const QString& name : shown.names) {
            nameRoom = std::max(nameRoom, QFontMetricsF(font).horizontalAdvance(name) + 1);
        }
        nameRoom = std::min(nameRoom, 0.4 * half);
        centre = area.center();
        radius = half - nameRoom - nameGap;
    }

    [[nodiscard]] double angleOf(std::uint32_t gene) const {
        return fullTurn * ((ring->places[gene] + 0.5) / ring->places.size() - 0.25);
    }
    [[nodiscard]] QPointF at(std::uint32_t gene) const {
        return centre + radius * QPointF(std::cos(angleOf(gene)), std::sin(angleOf(gene)));
    }
    [[nodiscard]] double pitch() const {
        return fullTurn * (radius + nameGap) / ring->places.size();
    }

    const GeneRing* ring;
    QFont font;
    QPointF centre;
    double radius = 0;
    double nameRoom = 0;
};

bool touches(const GeneRing::Chord& chord, Focus gene) {
    return chord.first == gene || chord.second == gene;
}

struct Stroke {
    GeneRing::Chord chord;
    double weight = 0; ///< From 0 to 1
    double alpha = 1;
};

/// Hundreds of links would fill the ring, so a crowd shares a fixed amount of ink. In an initial
/// network the strongest stand out from it, and in a refined one each kind is a crowd.
std::vector<Stroke> strokesOf(const GeneRing& ring, double radius) {
    const auto alphaAmong = [radius](std::size_t crowd) {
        return std::clamp(std::min(0.3 * radius, 32.0) / crowd, 0.02, 0.8);
    };
    std::map<Kind, std::size_t> counts;
    for (const GeneRing::Chord& chord : ring.chords) {
        ++counts[chord.kind];
    }
    std::vector<Stroke> strokes;
    strokes.reserve(ring.chords.size());
    for (const GeneRing::Chord& chord : ring.chords) {
        const double share =
            std::abs(chord.value) / std::max(std::abs(ring.chords.back().value), 1e-9F);
        const bool amongStrongest = ring.chords.size() - strokes.size() <= ring.places.size();
        if (ring.refined) {
            strokes.push_back(
                {.chord = chord, .weight = 0.25, .alpha = alphaAmong(counts[chord.kind])});
        } else {
            strokes.push_back({.chord = chord,
                               .weight = share,
                               .alpha = amongStrongest
                                            ? 0.45 + 0.5 * share
                                            : std::min(alphaAmong(ring.chords.size()), 0.25)});
        }
    }
    return strokes;
}

double widthOf(double weight, const Geometry& geometry) {
    return std::lerp(0.5, std::clamp(geometry.radius / 36, 2.2, 3.6), weight);
}

void paintChords(QPainter& painter, const Geometry& geometry, const Theme& theme, Focus focus) {
    std::vector<Stroke> strokes = strokesOf(*geometry.ring, geometry.radius);
    std::ranges::stable_partition(
        strokes, [&](const Stroke& stroke) { return !touches(stroke.chord, focus); });
    painter.setBrush(Qt::NoBrush);
    for (auto [chord, weight, alpha] : strokes) {
        if (focus) {
            alpha = touches(chord, focus) ? 1 : 0.15 * alpha;
        }
        const QPointF from = geometry.at(chord.first);
        const QPointF to = geometry.at(chord.second);
        // The longer a chord, the nearer it passes to the centre.
        const double pull = std::min(0.2 + 0.45 * QLineF(from, to).length() / geometry.radius, 0.8);
        QPainterPath path(from);
        path.quadTo((from + to) / 2 * (1 - pull) + geometry.centre * pull, to);
        painter.setPen(QPen(withAlpha(colourOf(chord.kind, theme), alpha),
                            widthOf(weight, geometry), Qt::SolidLine, Qt::RoundCap));
        painter.drawPath(path);
    }
}

void paintName(QPainter& painter, const Geometry& geometry, std::uint32_t gene) {
    const bool onLeft = std::cos(geometry.angleOf(gene)) < 0;
    const QFontMetricsF metrics(geometry.font);
    const QString name =
        metrics.elidedText(geometry.ring->names[gene], Qt::ElideMiddle, geometry.nameRoom);
    painter.save();
    painter.translate(geometry.at(gene));
    painter.rotate(360 * geometry.angleOf(gene) / fullTurn + (onLeft ? 180 : 0));
    painter.drawText(QPointF(onLeft ? -nameGap - metrics.horizontalAdvance(name) : nameGap,
                             metrics.capHeight() / 2),
                     name);
    painter.restore();
}

void paintGenes(QPainter& painter, const Geometry& geometry, const Theme& theme, Focus focus) {
    const GeneRing& ring = *geometry.ring;
    std::vector<float> linked(ring.names.size());
    for (const GeneRing::Chord& chord : ring.chords) {
        if (!focus || touches(chord, focus)) {
            linked[chord.first] += std::abs(chord.value);
            linked[chord.second] += std::abs(chord.value);
        }
    }
    if (focus) {
        linked[*focus] = INFINITY;
    }
    const auto count = static_cast<int>(linked.size());
    const int apart =
        static_cast<int>(std::ceil(0.95 * geometry.font.pixelSize() / geometry.pitch()));
    std::vector<bool> covered(count);
    painter.setFont(geometry.font);
    for (const std::uint32_t gene : descendingOrder(linked)) {
        QColor colour =
            linked[gene] > 0 ? theme.text : mix(theme.muted, theme.background, focus ? 0.5 : 0.1);
        colour = gene == focus ? theme.accent : colour;
        paintSymbol(painter, Symbol::Disc, geometry.at(gene),
                    gene == focus ? 8 : std::min(0.45 * geometry.pitch(), 6.0), colour);
        if (const auto place = static_cast<int>(ring.places[gene]); !covered[place]) {
            painter.setPen(colour);
            paintName(painter, geometry, gene);
            for (int step = 1 - apart; step < apart; ++step) {
                covered[((place + step) % count + count) % count] = true;
            }
        }
    }
}

} // namespace

GeneRing GeneRing::of(const InteractionResult& result, std::uint32_t cell, bool refined) {
    const InferredGenes& genes = *result.genes;
    GeneRing ring{.places = placesOfGenes(genes.networks), .refined = refined};
    std::ranges::transform(genes.chosen.names, std::back_inserter(ring.names), qs);
    if (refined) {
        // In the order of EdgeStatus.
        constexpr std::array kinds = {Kind::Kept, Kind::New, Kind::Dropped};
        for (const auto& [link, probability, status] :
             refinedLinks(genes.linksOf(cell), refinedGeneNetwork(result, cell))) {
            ring.chords.push_back({.first = link.first,
                                   .second = link.second,
                                   .kind = kinds[static_cast<int>(status)],
                                   .value = probability});
        }
    } else {
        for (const auto [first, second, correlation] : genes.linksOf(cell)) {
            ring.chords.push_back({.first = first,
                                   .second = second,
                                   .kind = correlation < 0 ? Kind::Negative : Kind::Positive,
                                   .value = correlation});
        }
    }
    std::ranges::stable_sort(ring.chords, {},
                             [](const Chord& chord) { return std::abs(chord.value); });
    return ring;
}

QSize GeneRing::naturalSize() const {
    const int side = std::max(440, static_cast<int>(3.6 * names.size()) + 160);
    return {side, side + static_cast<int>(titleHeight + keyHeight)};
}

void GeneRing::paint(QPainter& painter, const QRectF& box, const Theme& theme, Focus focus) const {
    const Geometry geometry(*this, box);
    painter.setFont(figureFont(true));
    painter.setPen(theme.text);
    painter.drawText(box.adjusted(0, 4, 0, 0), Qt::AlignHCenter | Qt::AlignTop, title);
    paintChords(painter, geometry, theme, focus);
    paintGenes(painter, geometry, theme, focus);

    std::vector<KeyEntry> key;
    for (const Kind kind : refined ? std::vector{Kind::Kept, Kind::New, Kind::Dropped}
                                   : std::vector{Kind::Positive, Kind::Negative}) {
        key.push_back({.text = QStringLiteral("%1 %2")
                                   .arg(nameOf(kind))
                                   .arg(std::ranges::count(chords, kind, &Chord::kind)),
                       .pen = QPen(colourOf(kind, theme), 2)});
    }
    if (!refined && !title.isEmpty() && !chords.empty()) {
        key.push_back(
            {.text = QObject::tr("Widest ±%1").arg(fixed(std::abs(chords.back().value), 2)),
             .pen = QPen(theme.muted, widthOf(1, geometry))});
    }
    paintLineKey(painter, box, key, theme);
}

QPointF GeneRing::positionOf(std::uint32_t gene, const QRectF& box) const {
    return Geometry(*this, box).at(gene);
}

std::optional<std::uint32_t> GeneRing::geneAt(QPointF point, const QRectF& box) const {
    const Geometry geometry(*this, box);
    const QPointF offset = point - geometry.centre;
    const double away = std::hypot(offset.x(), offset.y());
    if (away < 0.85 * geometry.radius || away > geometry.radius + nameGap + geometry.nameRoom) {
        return std::nullopt;
    }
    const double turns = std::atan2(offset.y(), offset.x()) / fullTurn + 1.25;
    const std::size_t place = static_cast<std::size_t>(turns * places.size()) % places.size();
    return static_cast<std::uint32_t>(std::ranges::find(places, place) - places.begin());
}

QString GeneRing::describe(std::uint32_t gene) const {
    constexpr int mostLinks = 8;
    QStringList lines;
    for (const Chord& chord : chords) {
        if (touches(chord, gene)) {
            lines.prepend(QStringLiteral("%1  %2  %3")
                              .arg(names[chord.first == gene ? chord.second : chord.first],
                                   fixed(chord.value, 2),
                                   refined ? nameOf(chord.kind).toLower() : "")
                              .trimmed());
        }
    }
    if (lines.isEmpty()) {
        return QObject::tr("%1 has no link").arg(names[gene]);
    }
    const QString heading = refined ? QObject::tr("%1: probability of a link with")
                                    : QObject::tr("%1: partial correlation with");
    return heading.arg(names[gene]) + '\n' + lines.mid(0, mostLinks).join('\n') +
           (lines.size() > mostLinks ? QObject::tr("\nand %1 more").arg(lines.size() - mostLinks)
                                     : "");
}

} // namespace juxta::ui
