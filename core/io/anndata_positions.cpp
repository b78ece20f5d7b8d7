// The part of AnnData that finds where the cells are.
#include "core/base/text.h"
#include "core/io/anndata_parts.h"
#include "core/io/cell_columns.h"
#include "core/io/conventions.h"

#include <format>

namespace juxta {
namespace {

bool mentions(const std::string& name, const ColumnNames& words) {
    const std::string key = nameKey(name);
    return std::ranges::any_of(words,
                               [&](auto word) { return key.find(word) != std::string::npos; });
}

bool soundsSpatial(const std::string& name) {
    return mentions(name, {"spatial", "coord", "xy", "position", "location", "centroid"});
}

/// The entries of obsm that could be positions, the likeliest first.
std::vector<std::string> plausibleKeys(const ArrayStore& store, const std::string& obsm) {
    std::vector<std::string> keys;
    for (const std::string& key : store.members(obsm)) {
        const std::string element = std::format("{}/{}", obsm, key);
        if (!hasKnownEncoding(store, element) ||
            mentions(key, {"umap", "pca", "tsne", "diffmap", "drawgraph", "phate", "harmony",
                           "scvi", "mde", "lsi", "latent", "embed"})) {
            continue;
        }
        if (store.isGroup(element)) {
            if (soundsSpatial(key) || findName(store.members(element), names::x)) {
                keys.push_back(key);
            }
        } else if (const auto shape = store.layout(element).shape;
                   shape.size() == 2 && (shape[1] == 2 || shape[1] == 3)) {
            keys.push_back(key);
        }
    }
    std::ranges::stable_partition(keys, soundsSpatial);
    return keys;
}

std::vector<Point> fromColumns(const AnnDataFrame& frame, const std::vector<std::string>& columns,
                               PositionColumns pair, std::size_t cells) {
    const auto x = frame.numbers(columns[pair.x], cells);
    const auto y = frame.numbers(columns[pair.y], cells);
    std::vector<Point> positions(cells);
    std::ranges::transform(x, y, positions.begin(), [](double a, double b) { return Point{a, b}; });
    return positions;
}

std::vector<Point> fromEntry(const ArrayStore& store, const std::string& element,
                             Dataset& dataset) {
    if (store.isGroup(element)) {
        const AnnDataFrame frame(store, element);
        if (const auto pair = findPosition(frame.columns(), store.path(), dataset.summary)) {
            return fromColumns(frame, frame.columns(), *pair, dataset.cells.size());
        }
        const auto columns = store.attributeList(element, "column-order");
        if (columns.size() != 2) {
            throw store.error(element,
                              "has no columns x and y. Name them so, or store it as an array.");
        }
        dataset.summary.notices.push_back(
            std::format(R"(X is the column "{}", and Y is "{}".)", columns[0], columns[1]));
        return fromColumns(frame, columns, {.x = 0, .y = 1}, dataset.cells.size());
    }
    const auto shape = store.layout(element).shape;
    if (shape.size() != 2 || shape[0] != dataset.cells.size() || shape[1] < 2) {
        return {};
    }
    const auto values = store.numbers<double>(element);
    std::vector<Point> positions(shape[0]);
    for (std::size_t row = 0; row < shape[0]; ++row) {
        positions[row] = {values[row * shape[1]], values[row * shape[1] + 1]};
    }
    return positions;
}

/// The entry of obsm to use. Empty where the columns of obs are to be tried.
std::string chooseKey(const ArrayStore& store, const std::string& obsm, const AnnDataFrame& obs,
                      const std::string& wanted, ImportSummary& summary) {
    const auto all = store.members(obsm);
    if (std::ranges::count(all, wanted) > 0) {
        return wanted;
    }
    if (wanted.find(',') != std::string::npos) {
        return "";
    }
    auto keys = plausibleKeys(store, obsm);
    const auto ask = [&](const std::string& problem) {
        return Ambiguity(
            {.file = store.path(), .problem = problem, .key = "positions", .choices = keys});
    };
    if (!wanted.empty()) {
        throw ask(std::format("has no \"{}\" in obsm.", wanted));
    }
    if (const auto spatial = findName(all, {"spatial"})) {
        std::erase(keys, all[*spatial]);
        if (!keys.empty()) {
            summary.notices.push_back(
                std::format("Positions are from \"{}\". The positions setting can choose {}.",
                            all[*spatial], listSome(keys, 6)));
        }
        return all[*spatial];
    }
    if (keys.size() == 1 && soundsSpatial(keys.front())) {
        summary.notices.push_back(std::format("Positions are from \"{}\".", keys.front()));
        return keys.front();
    }
    const bool inColumns = findName(obs.columns(), names::x) && findName(obs.columns(), names::y);
    if (keys.empty() || (inColumns && !soundsSpatial(keys.front()))) {
        return "";
    }
    throw ask("has no \"spatial\" in obsm, and other entries that could be the positions.");
}

/// The median distance to the nearest other spot, over a sample of the spots.
double spacingOf(const std::vector<Point>& spots) {
    std::vector<double> nearest;
    for (std::size_t spot = 0; spot < spots.size(); spot += 1 + spots.size() / 50) {
        double best = Box::infinity;
        for (std::size_t other = 0; other < spots.size(); ++other) {
            best =
                other == spot ? best : std::min(best, squaredDistance(spots[spot], spots[other]));
        }
        nearest.push_back(std::sqrt(best));
    }
    std::ranges::sort(nearest);
    return nearest[nearest.size() / 2];
}

} // namespace

bool AnnData::readPositions(Dataset& dataset, const ImportOptions& options) const {
    const std::string key =
        chooseKey(*store_, root_ + "obsm", obs_, options.positions, dataset.summary);
    const std::string place = root_ + (key.empty() ? "obs" : "obsm/" + key);
    auto& positions = dataset.cells.positions;
    if (!key.empty()) {
        options.guessed("positions", key);
        positions = fromEntry(*store_, place, dataset);
    } else if (const auto pair =
                   findPosition(obs_.columns(), store_->path(), dataset.summary, options)) {
        positions = fromColumns(obs_, obs_.columns(), *pair, dataset.cells.size());
    } else {
        return false;
    }
    if (positions.size() != dataset.cells.size() ||
        !std::ranges::all_of(positions, [](Point p) { return std::isfinite(p.x + p.y); })) {
        throw store_->error(place, "does not give every cell an X and a Y. Remove the cells that "
                                   "have none.");
    }
    return true;
}

void AnnData::applyScaleFactors(Dataset& dataset) const {
    std::vector<std::string> libraries;
    for (const std::string& name : store_->members(root_ + "uns/spatial")) {
        if (auto factors = std::format("{}uns/spatial/{}/scalefactors", root_, name);
            store_->isGroup(factors)) {
            libraries.push_back(std::move(factors));
        }
    }
    // Each library has pixels of its own size.
    if (libraries.size() != 1 || dataset.cells.size() < 2) {
        return;
    }
    const auto factor = [&](const std::string& name) {
        const std::string element = libraries.front() + "/" + name;
        const auto texts = store_->has(element) && !store_->isGroup(element)
                               ? store_->texts(element)
                               : std::vector<std::string>();
        return texts.size() == 1 ? parseNumber(texts.front()).value_or(NAN) : NAN;
    };
    const double spacing = spacingOf(dataset.cells.positions);
    const double diameters = spacing / factor("spot_diameter_fullres");
    double umPerPixel = factor("microns_per_pixel");
    if (!(std::abs(spacing * umPerPixel / factor("bin_size_um") - 1) < 0.05)) {
        // Spots are 100 µm apart, and Space Ranger has drawn them 55 to 65 µm wide.
        if (std::isnan(diameters) || diameters < 1.45 || diameters > 1.9) {
            return;
        }
        umPerPixel = 100 / spacing;
    }
    for (Point& position : dataset.cells.positions) {
        position = position * umPerPixel;
    }
    dataset.inMicrometres = true;
    dataset.summary.notices.push_back(std::format("These are Visium spots, which are not single "
                                                  "cells. By their spacing, a pixel is {:.4g} µm.",
                                                  umPerPixel));
}

} // namespace juxta
