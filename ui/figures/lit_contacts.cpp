#include "ui/figures/lit_contacts.h"

#include <format>

namespace juxta::ui {

std::vector<Colour> signallingColours(const TissueState& state) {
    const auto present =
        matchNames(state.signalling->types.names, state.dataset->cells.types.names);
    std::vector<Colour> colours(present.size());
    for (std::size_t type = 0; type < colours.size(); ++type) {
        colours[type] = present[type] != noLabel ? state.typeColours[present[type]]
                                                 : paletteColour(state.typeColours.size() + type);
    }
    return colours;
}

std::shared_ptr<const SignallingResult> renamedTo(std::shared_ptr<const SignallingResult> result,
                                                  const Labels& types) {
    if (!result || result->types.names == types.names ||
        result->types.names.size() != types.names.size() || result->types.codes != types.codes) {
        return result;
    }
    auto renamed = std::make_shared<SignallingResult>(*result);
    renamed->types.names = types.names;
    return renamed;
}

Selection lightSignal(const SignallingResult& result, const Signal& signal) {
    std::string name = pairName(result.levels->panel, signal.pair);
    if (signal.fdr > result.options.fdr) {
        name += "\nNot significant";
    } else if (signal.maySpillOver()) {
        name += "\nMay be spill-over";
    }
    return {.contacts = std::make_shared<LitContacts>(
                LitContacts{.name = name, .contacts = contactsOf(result, signal)})};
}

Selection lightTypePair(const SignallingResult& result, const TypePair& pair, const Edges& edges,
                        Network network) {
    const auto& [names, codes] = result.types;
    LitContacts lit{.name = std::format("{} and {}{}", names[pair.first], names[pair.second],
                                        network == Network::Initial ? "" : "\nAs reconstructed"),
                    .directed = false};
    for (const auto [first, second] : edges) {
        if (codes[first] == pair.first && codes[second] == pair.second) {
            lit.contacts.push_back({.contact = {first, second}});
        } else if (codes[second] == pair.first && codes[first] == pair.second) {
            lit.contacts.push_back({.contact = {second, first}});
        }
    }
    return {.contacts = std::make_shared<LitContacts>(std::move(lit))};
}

std::optional<std::size_t> litSignal(const TissueState& state) {
    const auto& lit = state.selection.contacts;
    if (!state.signalling || !lit || !lit->directed || lit->contacts.empty()) {
        return std::nullopt;
    }
    const Evidence& first = lit->contacts.front();
    const std::vector<std::int32_t>& codes = state.signalling->types.codes;
    const std::vector<Signal>& tested = state.signalling->tested;
    const auto found = std::ranges::find_if(tested, [&](const Signal& signal) {
        return signal.pair == first.pair && signal.sender == codes[first.contact.sender] &&
               signal.receiver == codes[first.contact.receiver];
    });
    return found != tested.end() ? std::optional<std::size_t>(found - tested.begin())
                                 : std::nullopt;
}

} // namespace juxta::ui
