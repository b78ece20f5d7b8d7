#include "core/results/type_tables.h"

#include "core/base/statistics.h"

namespace juxta {

Columns markerTable(const Expression& expression, const Labels& groups,
                    const Contrasts& contrasts) {
    Labels group{.names = groups.names};
    Labels gene{.names = expression.genes};
    std::vector<GeneContrast> rows;
    for (std::int32_t code = 0; code < std::ssize(contrasts); ++code) {
        std::vector<GeneContrast> sorted = contrasts[code];
        std::ranges::stable_sort(sorted, std::greater(), &GeneContrast::auroc);
        rows.insert(rows.end(), sorted.begin(), sorted.end());
        group.codes.resize(rows.size(), code);
    }
    const auto column = [&]<typename Value>(Value GeneContrast::* field) {
        std::vector<Value> values(rows.size());
        std::ranges::transform(rows, values.begin(), field);
        return values;
    };
    const std::vector<std::uint32_t> genes = column(&GeneContrast::gene);
    gene.codes.assign(genes.begin(), genes.end());
    return {{"group", std::move(group)},
            {"gene", std::move(gene)},
            {"log2_fold", column(&GeneContrast::log2Fold)},
            {"share", column(&GeneContrast::share)},
            {"other_share", column(&GeneContrast::otherShare)},
            {"mean", column(&GeneContrast::mean)},
            {"other_mean", column(&GeneContrast::otherMean)},
            {"auroc", column(&GeneContrast::auroc)},
            {"p_value", column(&GeneContrast::pValue)},
            {"fdr", column(&GeneContrast::fdr)}};
}

Columns cellTypeTable(const Cells& cells) {
    Labels ids{.names = cells.ids, .codes = std::vector<std::int32_t>(cells.size())};
    std::iota(ids.codes.begin(), ids.codes.end(), 0);
    Labels types = cells.types;
    types.codes.resize(cells.size(), noLabel);
    return {{"cell_id", std::move(ids)}, {"cell_type", std::move(types)}};
}

Columns embeddingColumns(std::size_t cellCount, const ExpressionSpace& space,
                         std::span<const Point> places) {
    std::vector<float> first(cellCount, NAN);
    std::vector<float> second(cellCount, NAN);
    for (std::size_t row = 0; row < places.size(); ++row) {
        first[space.cells[row]] = static_cast<float>(places[row].x);
        second[space.cells[row]] = static_cast<float>(places[row].y);
    }
    return {{"embedding_1", std::move(first)}, {"embedding_2", std::move(second)}};
}

} // namespace juxta
