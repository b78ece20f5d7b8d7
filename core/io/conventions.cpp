#include "core/io/conventions.h"

#include "core/base/text.h"
#include "core/data/sparse_rows.h"

#include <algorithm>
#include <array>
#include <format>
#include <regex>
#include <unordered_set>

namespace juxta {

const ColumnNames names::cellId = {"cellid",      "cell",  "cellname", "barcode",  "barcodes",
                                   "cellbarcode", "spot",  "spotid",   "entityid", "id",
                                   "indexlevel0", "index", "unnamed0"};
// Positions on the slide come before those that may be within a field of view.
const ColumnNames names::x = {"globalx",     "xglobal",   "centerxglobalpx", "xglobalpx", "x",
                              "xcentroid",   "centroidx", "centerx",         "centrex",   "xcoord",
                              "xcoordinate", "xlocation", "xposition",       "xum",       "xm",
                              "spatialx"};
const ColumnNames names::y = {"globaly",     "yglobal",   "centeryglobalpx", "yglobalpx", "y",
                              "ycentroid",   "centroidy", "centery",         "centrey",   "ycoord",
                              "ycoordinate", "ylocation", "yposition",       "yum",       "ym",
                              "spatialy"};
const ColumnNames names::cellType = {
    "celltype", "celltypes", "cellclassname", "cellclass", "annotation", "type",          "class",
    "label",    "cluster",   "clusters",      "leiden",    "louvain",    "seuratclusters"};
const ColumnNames names::sample = {
    "sample", "sampleid", "samplename", "libraryid", "origident", "section",   "sectionid",
    "slice",  "sliceid",  "slide",      "slideid",   "batch",     "animal",    "animalid",
    "mouse",  "mouseid",  "donor",      "donorid",   "patient",   "patientid", "bregma"};
const ColumnNames names::fieldOfView = {"fov", "fieldofview"};
const ColumnNames names::perhapsSample = {"z",       "zcentroid", "centroidz",
                                          "centerz", "region",    "replicate"};
const ColumnNames names::totals = {"total", "totals", "grandtotal", "sum", "mean", "average"};

bool isMeasurement(std::string_view name) {
    // No human or mouse gene symbol matches, though PCTP, MAX and PCA3 come close.
    static const ColumnNames whole = {
        "cellclassid", "isfragment",  "intissue", "arrayrow",  "arraycol", "imagerow",
        "imagecol",    "width",       "height",   "perimeter", "diameter", "eccentricity",
        "solidity",    "aspectratio", "minx",     "miny",      "maxx",     "maxy",
        "xmin",        "ymin",        "xmax",     "ymax",      "age"};
    constexpr std::array starts = {"ncount",    "nfeature", "ngene",   "numi",    "percent",
                                   "pctcounts", "pctmt",    "pctmito", "pctribo", "log1p",
                                   "umap",      "xumap",    "tsne",    "xtsne",   "unnamed"};
    constexpr std::array ends = {"count", "counts", "score", "area", "volume", "probability"};
    const std::string key = nameKey(name);
    const std::string lower = lowerCase(name);
    const bool rowNumbersOfR = name == "X.1" || name.starts_with("...");
    return rowNumbersOfR || isOneOf(name, whole) || isOneOf(name, names::totals) ||
           lower.starts_with("pc_") || lower.starts_with("pca_") ||
           key.find("snnres") != std::string::npos || key.find("local") != std::string::npos ||
           std::ranges::any_of(starts, [&](const char* start) { return key.starts_with(start); }) ||
           std::ranges::any_of(ends, [&](const char* end) { return key.ends_with(end); });
}

namespace {

/// Spreadsheets turn MARCH1 and SEPT2 into "1-Mar", "2.Sep" or "2027-09-02".
bool looksLikeADate(const std::string& name) {
    static const std::regex date(
        R"(\d{1,2}[-./ ](mar|mrz|sep|sept|oct|okt|dec|dez|feb|apr|nov)([-./ ]\d{2,4})?|\d{4}-\d\d-\d\d.*|\d{1,2}/\d{1,2}/\d{2,4})",
        std::regex::icase);
    return name.size() < 24 && !name.empty() && name.front() <= '9' && std::regex_match(name, date);
}

} // namespace

bool isControlFeature(std::string_view name) {
    constexpr std::array prefixes = {
        "negcontrol", "blank",  "antisense", "unassignedcodeword", "deprecatedcodeword",
        "intergenic", "negprb", "negative",  "systemcontrol",      "falsecode"};
    const std::string key = nameKey(name);
    return std::ranges::any_of(prefixes,
                               [&](const char* prefix) { return key.starts_with(prefix); });
}

void finishExpression(Dataset& dataset, std::vector<bool> isGene) {
    Expression& expression = dataset.expression;
    isGene.resize(expression.genes.size(), true);
    std::vector<std::string> genes;
    std::vector<std::string> controls;
    std::vector<std::string> repeated;
    std::vector<std::int32_t> newIndex;
    std::unordered_set<std::string> seen;
    for (const std::string& name : expression.genes) {
        if (!isGene[newIndex.size()] || isControlFeature(name)) {
            controls.push_back(name);
            newIndex.push_back(noLabel);
            continue;
        }
        std::string unique = name;
        for (int copy = 2; !seen.insert(unique).second; ++copy) {
            unique = std::format("{} ({})", name, copy);
        }
        if (unique != name) {
            repeated.push_back(name);
        }
        newIndex.push_back(static_cast<std::int32_t>(genes.size()));
        genes.push_back(unique);
    }

    renumberColumns(expression.cells, newIndex);
    expression.genes = std::move(genes);
    expression.kind = detectValueKind(expression);

    auto& notices = dataset.summary.notices;
    if (!controls.empty()) {
        notices.push_back(std::format("Left out {}: {}.",
                                      counted(controls.size(), "control or non-gene feature"),
                                      listSome(controls)));
    }
    std::vector<std::string> dates;
    std::ranges::copy_if(expression.genes, std::back_inserter(dates), looksLikeADate);
    if (!dates.empty()) {
        notices.push_back(
            std::format("A spreadsheet has turned gene names into dates: {}. They are kept as they "
                        "are, since the original names cannot be told.",
                        listSome(dates)));
    }
    if (!repeated.empty()) {
        notices.push_back(std::format("Repeated gene names were numbered and kept apart: {}.",
                                      listSome(repeated)));
    }
}

std::string listSome(const std::vector<std::string>& items, std::size_t shown) {
    std::string text;
    for (std::size_t i = 0; i < std::min(shown, items.size()); ++i) {
        text += std::format("{}\"{}\"", i == 0 ? "" : ", ", items[i]);
    }
    return items.size() > shown
               ? std::format("{} and {} more", text, withCommas(items.size() - shown))
               : text;
}

} // namespace juxta
