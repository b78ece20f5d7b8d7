#include "core/io/pair_partners.h"

#include "core/base/text.h"
#include "core/io/choose_table.h"

#include <algorithm>
#include <format>

namespace juxta {

namespace fs = std::filesystem;

namespace {

/// The table beside `file` that has `word` where its name has "interaction", so that a folder may
/// hold several species. Empty if there is none.
fs::path companion(const fs::path& file, const std::string& word) {
    constexpr std::string_view own = "interaction";
    std::string stem = tableStem(file);
    const std::size_t at = stem.find(own);
    stem = at == std::string::npos ? word + "_input" : stem.replace(at, own.size(), word);
    const std::vector<fs::path> tables = tablesIn(fs::absolute(file).parent_path());
    const auto found = std::ranges::find(tables, stem, tableStem);
    return found == tables.end() ? fs::path() : *found;
}

std::vector<std::string> splitSubunits(std::string_view name) {
    if (constexpr std::string_view omniPath = "COMPLEX:"; name.starts_with(omniPath)) {
        name.remove_prefix(omniPath.size());
    }
    std::vector<std::string> genes;
    while (!name.empty()) {
        const std::size_t end = std::min(name.find_first_of("_+&,;()"), name.size());
        if (const std::string_view gene = trimmed(name.substr(0, end)); !gene.empty()) {
            genes.emplace_back(gene);
        }
        name.remove_prefix(std::min(end + 1, name.size()));
    }
    return genes;
}

} // namespace

PairPartners::PairPartners(const Table& table, std::size_t ligandColumn,
                           std::vector<std::string>& notices, const Job& job) {
    const std::string key = nameKey(table.columnNames()[ligandColumn]);
    const auto description = table.find({"interactionname2"});
    if (key == "partnera" && table.columnNames().size() > 2) {
        readCellPhoneDb(table.file(), job);
    } else if (key == "ligand" && description) {
        if (const fs::path file = companion(table.file(), "complex"); !file.empty()) {
            readComplexes(Table(file, job), "subunit");
        } else {
            descriptions_ = table.labels(*description);
            notices.emplace_back(
                "CellChatDB's table of complexes is not beside its interactions, so subunits were "
                "taken from their names, which omit some.");
        }
    }
}

void PairPartners::readCellPhoneDb(const fs::path& file, const Job& job) {
    const fs::path geneFile = companion(file, "gene");
    const fs::path complexFile = companion(file, "complex");
    if (geneFile.empty() || complexFile.empty()) {
        throw InputError(file, "",
                         "names proteins and complexes, not genes. Put CellPhoneDB's "
                         "gene_input.csv and complex_input.csv in the same folder.");
    }
    namesAreAccessions_ = true;
    const Table table(geneFile, job);
    const Labels proteins = table.labels(table.require({"uniprot"}, "the protein (uniprot)"));
    const Labels genes = table.labels(table.require({"genename", "hgncsymbol"}, "the gene_name"));
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (!genes[row].empty()) {
            known_.try_emplace(std::string(proteins[row]), Genes{std::string(genes[row])});
        }
    }
    readComplexes(Table(complexFile, job), "uniprot");
}

void PairPartners::readComplexes(const Table& complexes, std::string_view subunitPrefix) {
    std::vector<Labels> subunits;
    for (std::size_t column = 1; column < complexes.columnNames().size(); ++column) {
        if (nameKey(complexes.columnNames()[column]).starts_with(subunitPrefix)) {
            subunits.push_back(complexes.labels(column));
        }
    }
    if (subunits.empty()) {
        throw InputError(complexes.file(), "header",
                         std::format("has no column {}_1. Use the database's own table of "
                                     "complexes.",
                                     subunitPrefix));
    }
    const Labels names = complexes.labels(complexes.find({"complexname"}).value_or(0));
    for (std::size_t row = 0; row < complexes.rowCount(); ++row) {
        Genes genes;
        for (const Labels& subunit : subunits) {
            if (isMissing(subunit[row])) {
                continue;
            }
            const Genes found = sideOf(subunit[row], {});
            if (found.empty()) {
                genes.clear(); // Part of a complex must not pass for the whole
                break;
            }
            genes.insert(genes.end(), found.begin(), found.end());
        }
        known_[std::string(names[row])] = std::move(genes);
    }
}

PairPartners::Genes PairPartners::sideOf(std::string_view name, std::string_view spelledOut) const {
    Genes genes;
    if (const auto found = known_.find(name); found != known_.end()) {
        genes = found->second;
    } else if (!namesAreAccessions_) {
        const bool joined = name.find('_') != std::string_view::npos;
        genes = splitSubunits(joined && spelledOut.starts_with('(') ? spelledOut : name);
    }
    // "Activin AB" and "CD94:NKG2A" name complexes, and not their genes.
    if (std::ranges::any_of(genes, [](const std::string& gene) {
            return gene.find_first_of(" :") != std::string::npos;
        })) {
        return {};
    }
    std::ranges::sort(genes);
    genes.erase(std::ranges::unique(genes).begin(), genes.end());
    return genes;
}

LigandReceptor PairPartners::genesOf(std::string_view ligand, std::string_view receptor,
                                     std::size_t row) const {
    constexpr std::string_view dash = " - ";
    const std::string_view description = descriptions_[row];
    const std::size_t at = description.find(dash);
    const bool split = at != std::string_view::npos;
    return {.ligand = sideOf(ligand, split ? description.substr(0, at) : ""),
            .receptor = sideOf(receptor, split ? description.substr(at + dash.size()) : "")};
}

} // namespace juxta
