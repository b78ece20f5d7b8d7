#include "core/io/spatialdata_parts.h"

#include "core/base/text.h"
#include "core/io/import_options.h"

#include <format>
#include <sstream>

namespace juxta {
namespace {

using Names = std::vector<std::string>;
using Elements = std::vector<SpatialElement>;

bool isIn(const Names& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

bool mentions(const SpatialElement& element, std::string_view word) {
    return lowerCase(element.name).find(word) != std::string::npos;
}

Names namesOf(const Elements& elements) {
    Names names(elements.size());
    std::ranges::transform(elements, names.begin(), &SpatialElement::name);
    return names;
}

/// Takes the candidate that the user named, or else the usual or only one.
struct Chooser {
    [[nodiscard]] std::string name(Names candidates, const std::string& what,
                                   const std::string& usual = "") const {
        if (const auto found = std::ranges::find_first_of(candidates, named);
            found != candidates.end()) {
            return *found;
        }
        if (isIn(candidates, usual)) {
            return usual;
        }
        if (candidates.size() < 2) {
            return candidates.empty() ? "" : candidates.front();
        }
        for (std::string& candidate : candidates) {
            candidate.insert(0, part.empty() ? "" : part + ","); // Earlier answers still hold
        }
        throw Ambiguity({.file = store,
                         .problem = std::format("holds several {}.", what),
                         .key = "part",
                         .choices = candidates});
    }

    [[nodiscard]] std::optional<SpatialElement>
    element(const Elements& candidates, const std::string& what, const std::string& usual) const {
        const auto found = std::ranges::find(candidates, name(namesOf(candidates), what, usual),
                                             &SpatialElement::name);
        return found == candidates.end() ? std::nullopt : std::optional(*found);
    }

    /// What the user named always stays.
    [[nodiscard]] Elements keep(Elements elements, const auto& fits) const {
        std::erase_if(elements, [&](const SpatialElement& candidate) {
            return !isIn(named, candidate.name) && !fits(candidate);
        });
        return elements;
    }

    std::filesystem::path store;
    std::string part;
    Names named;
};

Chooser chooserOf(const ZarrStore& store, const std::string& part, const Names& available) {
    Chooser chooser{.store = store.path(), .part = part};
    std::istringstream list(part);
    for (std::string name; std::getline(list, name, ',');) {
        if (!isIn(available, chooser.named.emplace_back(trimmed(name)))) {
            throw Ambiguity({.file = store.path(),
                             .problem = std::format("has no table, points or shapes \"{}\".", name),
                             .key = "part",
                             .choices = available});
        }
    }
    return chooser;
}

void chooseShapes(SpatialDataParts& parts, const Elements& all, const Chooser& choose) {
    const SpatialElement* frame = parts.frame();
    Elements shapes = choose.keep(
        all, [&](const SpatialElement& element) { return !frame || element.into(*frame); });
    const auto others = std::ranges::stable_partition(
        shapes, [](const SpatialElement& element) { return mentions(element, "nuc"); });
    parts.nuclei =
        choose.element({shapes.begin(), others.begin()}, "sets of nuclei", "nucleus_boundaries");

    // Xenium's tables describe circles that stand for the outlines beside them.
    const std::string region = parts.regions.empty() ? "" : parts.regions.front().name;
    const bool standsIn = region.empty() || mentions(parts.regions.front(), "circle");
    const Elements cells =
        choose.keep({others.begin(), others.end()}, [&](const SpatialElement& element) {
            return element.name == region ||
                   (standsIn && (element.name == "cell_boundaries" ||
                                 (region.empty() && mentions(element, "polygons"))));
        });
    const bool hasUsual = isIn(namesOf(cells), "cell_boundaries");
    parts.cells = choose.element(cells, "sets of outlines",
                                 standsIn && hasUsual ? "cell_boundaries" : region);
}

/// Tracing labels takes long, so those are passed over that only repeat an instrument's outlines.
Elements shapesAndLabels(const ZarrStore& store, const Elements& points) {
    Elements elements = SpatialElement::all(store, "shapes");
    if (isIn(namesOf(elements), "cell_boundaries") ||
        std::ranges::count(points, "cell_id", &SpatialElement::cellColumn) > 0) {
        return elements;
    }
    const auto isNuclei = [](const SpatialElement& element) { return mentions(element, "nuc"); };
    const bool hasNuclei = std::ranges::any_of(elements, isNuclei);
    std::ranges::copy_if(
        SpatialElement::all(store, "labels"), std::back_inserter(elements),
        [&](const SpatialElement& labels) { return !hasNuclei || !isNuclei(labels); });
    return elements;
}

} // namespace

SpatialDataParts::SpatialDataParts(const ZarrStore& store, const std::string& part) {
    const std::string tableGroup = store.has("tables") ? "tables" : "table";
    const Names tables = store.members(tableGroup);
    const Elements allPoints = SpatialElement::all(store, "points");
    const Elements allShapes = shapesAndLabels(store, allPoints);
    for (const Names& names : {tables, namesOf(allPoints), namesOf(allShapes)}) {
        unused.insert(unused.end(), names.begin(), names.end());
    }
    const Chooser choose = chooserOf(store, part, unused);

    const std::string tableName = choose.name(tables, "tables", "square_008um"); // As 10x advises
    table = tableName.empty() ? "" : tableGroup + "/" + tableName;
    const Names described = table.empty() ? Names() : store.attributeList(table, "region");
    regionCount = described.size();
    std::ranges::copy_if(allShapes, std::back_inserter(regions), [&](const SpatialElement& shapes) {
        return isIn(described, shapes.name);
    });

    // A table of several regions goes with no one set of points or shapes.
    const auto fits = [&](const SpatialElement& element) {
        return regionCount < 2 && (regions.empty() || element.into(regions.front())) &&
               (!element.geneColumn.empty() || mentions(element, "transcript"));
    };
    points = choose.element(choose.keep(allPoints, fits), "sets of points", "");
    if (points && regionCount > 1) {
        table.clear();
        regions.clear();
        regionCount = 0;
    }
    if (regionCount < 2) {
        chooseShapes(*this, allShapes, choose);
    }

    std::erase_if(unused, [&](const std::string& name) {
        const auto is = [&](const auto& element) { return element && element->name == name; };
        return (!table.empty() && name == tableName) || is(points) || is(nuclei) || is(cells) ||
               isIn(namesOf(regions), name);
    });
}

const SpatialElement* SpatialDataParts::frame() const {
    if (points) {
        return &*points;
    }
    if (regionCount == 1 && !regions.empty()) {
        return &regions.front();
    }
    if (cells) {
        return &*cells;
    }
    return nuclei ? &*nuclei : nullptr;
}

} // namespace juxta
