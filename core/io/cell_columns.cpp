#include "core/io/cell_columns.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/io/conventions.h"

#include <algorithm>
#include <format>
#include <unicode/normalizer2.h>

namespace juxta {
namespace {

/// In the order of the keys.
std::vector<std::size_t> columnsNamed(const std::vector<std::string>& columns,
                                      const ColumnNames& keys) {
    std::vector<std::string> columnKeys;
    std::ranges::transform(columns, std::back_inserter(columnKeys), nameKey);
    std::vector<std::size_t> found;
    for (const std::string_view key : keys) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (columnKeys[column] == key) {
                found.push_back(column);
            }
        }
    }
    return found;
}

/// By its exact name, or else whatever its case and punctuation.
std::optional<std::size_t> chosenColumn(const std::vector<std::string>& columns,
                                        std::string_view name) {
    const auto exact = std::ranges::find(columns, trimmed(name));
    const std::string key = nameKey(name);
    if (key.empty() || exact == columns.end()) {
        return key.empty() ? std::nullopt : findName(columns, {key});
    }
    return exact - columns.begin();
}

std::optional<PositionColumns> chosenPosition(const std::vector<std::string>& columns,
                                              std::string_view both) {
    const std::size_t comma = both.find(',');
    const auto x = chosenColumn(columns, both.substr(0, comma));
    const auto y = chosenColumn(columns, both.substr(comma + 1));
    return x && y && x != y ? std::optional(PositionColumns{.x = *x, .y = *y}) : std::nullopt;
}

int likeness(std::string_view x, std::string y) {
    std::ranges::replace(y, 'y', 'x');
    std::ranges::replace(y, 'Y', 'X');
    return (x == y ? 1 : 0) + (nameKey(x) == nameKey(y) ? 1 : 0);
}

/// The same for texts that differ only in case, or in how Unicode composes their letters.
std::string folded(const std::string& text) {
    std::string key;
    icu::StringByteSink sink(&key);
    UErrorCode status = U_ZERO_ERROR;
    icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, text, sink, nullptr,
                                                                     status);
    return key;
}

/// "NA" and the like become no label, and the names are sorted. Names that fold to the same, but
/// for a full stop at the end, take their commonest spelling.
Labels asAnnotation(Labels labels) {
    std::vector<double> uses(labels.names.size());
    for (const std::int32_t code : labels.codes) {
        if (code != noLabel) {
            ++uses[code];
        }
    }
    std::unordered_map<std::string, std::int32_t> codeOfKey;
    std::vector<std::int32_t> mapping(labels.names.size(), noLabel);
    for (const std::uint32_t code : descendingOrder(uses)) {
        const std::string& name = labels.names[code];
        if (!isMissing(name)) {
            const std::string key = folded(name.substr(0, name.find_last_not_of('.') + 1));
            mapping[code] = codeOfKey.try_emplace(key, code).first->second;
        }
    }
    recode(labels.codes, mapping);
    return labels.sorted();
}

/// One label per combination of the two.
Labels combined(const Labels& first, const Labels& second) {
    LabelsBuilder builder;
    for (std::size_t row = 0; row < second.codes.size(); ++row) {
        const std::string_view name = second[row].empty() ? "unnamed" : second[row];
        builder.add(first.empty() ? std::string(name) : std::format("{} / {}", first[row], name));
    }
    return builder.labels.sorted();
}

/// The sum over the groups of the box around each. Without labels, all cells are one group.
double boxArea(const Labels& groups, const std::vector<Point>& positions) {
    std::vector<Box> boxes(std::max<std::size_t>(1, groups.names.size()));
    for (std::size_t cell = 0; cell < positions.size(); ++cell) {
        boxes[groups.empty() ? 0 : groups.codes[cell]].include(positions[cell]);
    }
    double area = 0;
    for (const Box& box : boxes) {
        area += box.empty() ? 0 : box.size().x * box.size().y;
    }
    return area;
}

/// Whether the parts of the wholes lie on top of each other, as when each has its own origin.
bool overlap(const Labels& parts, const Labels& wholes, const Cells& cells) {
    // Stitched fields overlap at their rims, by far less than this.
    return boxArea(parts, cells.positions) > 1.5 * boxArea(wholes, cells.positions);
}

} // namespace

std::optional<PositionColumns> findPosition(const std::vector<std::string>& columns,
                                            const std::filesystem::path& file,
                                            ImportSummary& summary, const ImportOptions& options) {
    if (!options.positions.empty()) {
        const auto chosen = chosenPosition(columns, options.positions);
        if (!chosen) {
            throw Ambiguity(
                {.file = file,
                 .problem = std::format("has no two columns \"{}\".", options.positions),
                 .key = "positions"});
        }
        return chosen;
    }
    std::vector<PositionColumns> pairs;
    for (const std::size_t y : columnsNamed(columns, names::y)) {
        for (const std::size_t x : columnsNamed(columns, names::x)) {
            pairs.push_back({.x = x, .y = y});
        }
    }
    if (pairs.empty()) {
        return std::nullopt;
    }
    const auto fit = [&](PositionColumns pair) {
        return likeness(columns[pair.x], columns[pair.y]);
    };
    const PositionColumns best = *std::ranges::max_element(pairs, {}, fit);
    for (const PositionColumns other : pairs) {
        if (fit(other) == fit(best) && (other.x == best.x) != (other.y == best.y)) {
            const auto name = [&](PositionColumns pair) {
                return columns[pair.x] + "," + columns[pair.y];
            };
            if (name(other) == name(best)) {
                throw InputError(file, "header",
                                 "has two columns of one name that could be the position. Rename "
                                 "or remove one.");
            }
            throw Ambiguity({.file = file,
                             .problem = "has several columns that could be the position.",
                             .key = "positions",
                             .choices = {name(best), name(other)}});
        }
    }
    options.guessed("positions", columns[best.x] + "," + columns[best.y]);
    if (pairs.size() > 1) {
        summary.notices.push_back(std::format(R"(Positions are from the columns "{}" and "{}".)",
                                              columns[best.x], columns[best.y]));
    }
    return best;
}

bool isChosen(const std::string& column, const ImportOptions& options) {
    const std::string_view both = options.positions;
    const std::size_t comma = both.find(',');
    return std::ranges::any_of(
        std::array<std::string_view, 4>{both.substr(0, comma), both.substr(comma + 1),
                                        options.typeColumn, options.sampleColumn},
        [&](std::string_view name) { return !name.empty() && nameKey(name) == nameKey(column); });
}

bool adoptTypes(Dataset& dataset, const CellColumns& columns, std::size_t column,
                const ImportOptions& options) {
    Labels types = asAnnotation(columns.read(column));
    const std::size_t untyped = std::ranges::count(types.codes, noLabel);
    const std::size_t mostTypes = std::max<std::size_t>(20, (types.codes.size() - untyped) / 2);
    if (types.names.empty() || types.names.size() > mostTypes) {
        return false;
    }
    dataset.cells.types = std::move(types);
    options.guessed("type-column", columns.names[column]);
    auto& notices = dataset.summary.notices;
    if (const std::string& name = columns.names[column]; nameKey(name) != names::cellType.front()) {
        notices.push_back(std::format("Cell types are from the column \"{}\".", name));
    }
    if (untyped > 0) {
        notices.push_back(std::format("There is no type for {}.", counted(untyped, "cell")));
    }
    return true;
}

void adoptNamedTypes(Dataset& dataset, const CellColumns& columns, const ImportOptions& options) {
    if (!options.typeColumn.empty()) {
        if (const auto column = chosenColumn(columns.names, options.typeColumn);
            column && dataset.cells.types.empty()) {
            adoptTypes(dataset, columns, *column, options);
        }
        return;
    }
    for (const std::size_t column : columnsNamed(columns.names, names::cellType)) {
        if (!dataset.cells.types.empty() || adoptTypes(dataset, columns, column, options)) {
            break;
        }
    }
}

void adoptSamples(Dataset& dataset, const CellColumns& columns, const ImportOptions& options) {
    Cells& cells = dataset.cells;
    if (!cells.samples.empty()) {
        return;
    }
    if (!options.sampleColumn.empty()) {
        if (const auto column = chosenColumn(columns.names, options.sampleColumn)) {
            cells.samples = combined({}, asAnnotation(columns.read(*column)));
        }
        return;
    }
    std::vector<std::string> used;
    std::string together;
    const auto divideBy = [&](std::size_t column, const auto& isWanted) {
        Labels finer = combined(cells.samples, asAnnotation(columns.read(column)));
        if (finer.names.size() > cells.sampleCount() && isWanted(finer)) {
            cells.samples = std::move(finer);
            used.push_back(columns.names[column]);
            together += (together.empty() ? "" : " and ") + used.back();
        }
    };
    for (const std::size_t column : columnsNamed(columns.names, names::sample)) {
        divideBy(column, [](const Labels&) { return true; });
    }
    for (const std::size_t column : columnsNamed(columns.names, names::fieldOfView)) {
        divideBy(column,
                 [&](const Labels& fields) { return overlap(fields, cells.samples, cells); });
    }

    auto& notices = dataset.summary.notices;
    if (!used.empty()) {
        options.guessed("sample-column", together);
        notices.push_back(std::format(
            "Samples are from {}, and no edge joins two of them.{}", listSome(used),
            overlap(cells.samples, {}, cells)
                ? " They share their coordinates, so they are drawn on top of each other."
                : ""));
    }
    for (const std::size_t column : columnsNamed(columns.names, names::perhapsSample)) {
        if (combined(cells.samples, columns.read(column)).names.size() > cells.sampleCount()) {
            notices.push_back(
                std::format("Edges take no account of the column \"{}\". If it marks "
                            "separate sections, make it the Sample column in the import settings.",
                            columns.names[column]));
        }
    }
}

} // namespace juxta
