#include "core/data/digest.h"

namespace juxta {
namespace {

std::size_t digestOfTexts(const std::vector<std::string>& texts) {
    std::vector<std::size_t> parts(texts.size());
    std::ranges::transform(texts, parts.begin(), std::hash<std::string>());
    return digestOf(parts);
}

std::size_t digestOfLabels(const Labels& labels) {
    return digestOf(std::array{digestOfTexts(labels.names)}, labels.codes);
}

} // namespace

std::size_t digestOfSettings(const Settings& settings) {
    std::string texts;
    for (const Setting& setting : settings) {
        texts += setting.text() + '\n';
    }
    return digestOf(texts);
}

std::size_t digestOfLayout(const Cells& cells) {
    return digestOf(std::array{digestOfTexts(cells.ids), digestOfLabels(cells.samples)},
                    cells.positions);
}

std::size_t digestOfExpression(const Expression& expression) {
    return digestOf(std::array{digestOfTexts(expression.genes)}, std::array{expression.kind},
                    expression.cells.offsets, expression.cells.values);
}

std::size_t digestOfDataset(const Dataset& dataset) {
    return digestOf(std::array{digestOfLayout(dataset.cells), digestOfLabels(dataset.cells.types),
                               digestOfExpression(dataset.expression)});
}

} // namespace juxta
