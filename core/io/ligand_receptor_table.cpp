#include "core/io/ligand_receptor_table.h"

#include "core/base/text.h"
#include "core/io/choose_table.h"
#include "core/io/pair_partners.h"

#include <format>
#include <set>

namespace juxta {
namespace {

// Columns that list subunits before those that only name a complex.
const ColumnNames ligandNames = {"ligandgenesymbol",
                                 "ligandsymbol",
                                 "ligandapprovedsymbol",
                                 "sourcegenesymbol",
                                 "ligandcomplex",
                                 "ligandgene",
                                 "ligand",
                                 "ligands",
                                 "partnera",
                                 "from"};
const ColumnNames receptorNames = {"receptorgenesymbol",
                                   "receptorsymbol",
                                   "receptorapprovedsymbol",
                                   "targetgenesymbol",
                                   "receptorcomplex",
                                   "receptorgene",
                                   "receptor",
                                   "receptors",
                                   "partnerb",
                                   "to"};

struct Layout {
    std::size_t ligand = 0;
    std::size_t receptor = 0;
    bool headless = false; ///< The first pair has been taken for a header
};

bool mentions(std::string_view name, std::string_view word) {
    return lowerCase(name).find(word) != std::string::npos;
}

Layout layoutOf(const Table& table) {
    const auto ligand = table.find(ligandNames);
    const auto receptor = table.find(receptorNames);
    if (ligand && receptor) {
        return {.ligand = *ligand, .receptor = *receptor};
    }
    std::vector<std::size_t> texts;
    const std::vector<std::string>& header = table.columnNames();
    for (std::size_t column = 0; column < header.size(); ++column) {
        if (!header[column].empty() && !table.holdsNumbers(column)) {
            texts.push_back(column);
        }
    }
    // One further column may hold row numbers.
    if (texts.size() != 2 || header.size() > 3) {
        throw InputError(table.file(), "header",
                         "does not say which columns hold the genes. Name them ligand and "
                         "receptor, or keep only those two.");
    }
    const std::string& first = header[texts[0]];
    if (mentions(first, "receptor") || isOneOf(first, {"target"})) {
        return {.ligand = texts[1], .receptor = texts[0]};
    }
    const bool named = mentions(first, "ligand") || mentions(first, "gene") ||
                       isOneOf(first, {"source", "v1", "x1", "0"});
    return {.ligand = texts[0], .receptor = texts[1], .headless = !named};
}

/// The rows to use: all but for LIANA's collection of resources.
std::vector<bool> chooseRows(const Table& table, std::vector<std::string>& notices) {
    std::vector<bool> chosen(table.rowCount(), true);
    const auto column = table.find({"resource"});
    const Labels resources = column ? table.labels(*column) : Labels();
    const auto consensus = findName(resources.names, {"consensus"});
    if (consensus && resources.names.size() > 1) {
        for (std::size_t row = 0; row < chosen.size(); ++row) {
            chosen[row] = resources[row] == resources.names[*consensus];
        }
        notices.push_back(std::format("Of the {} in {}, \"consensus\" was used.",
                                      counted(resources.names.size(), "resource"),
                                      table.file().filename().string()));
    }
    return chosen;
}

/// CellPhoneDB and CellChatDB list a small molecule under the enzymes that make it.
bool isSmallMolecule(std::string_view ligand, std::string_view annotation) {
    return ligand.find("_by") != std::string_view::npos || mentions(annotation, "non-protein");
}

} // namespace

LigandReceptorTable readLigandReceptors(const std::filesystem::path& fileOrFolder, const Job& job) {
    const Table table(
        chooseTable(fileOrFolder,
                    {"interaction_input", "interaction_input_cellchatdb", "omni_resource", ""},
                    "table of ligands and receptors"),
        job);
    LigandReceptorTable result;
    const Layout layout = layoutOf(table);
    const std::vector<bool> chosen = chooseRows(table, result.notices);
    const PairPartners partners(table, layout.ligand, result.notices, job);
    const Labels ligands = table.labels(layout.ligand);
    const Labels receptors = table.labels(layout.receptor);
    const auto annotationColumn = table.find({"annotation"});
    const Labels annotations = annotationColumn ? table.labels(*annotationColumn) : Labels();

    std::set<LigandReceptor> seen;
    std::size_t smallMolecules = 0;
    std::vector<std::string> unresolved;
    const auto add = [&](std::string_view ligand, std::string_view receptor, std::size_t row) {
        LigandReceptor pair = partners.genesOf(ligand, receptor, row);
        if (pair.ligand.empty() || pair.receptor.empty()) {
            unresolved.emplace_back(pair.ligand.empty() ? ligand : receptor);
        } else if (seen.insert(pair).second) {
            result.pairs.push_back(std::move(pair));
        }
    };
    if (layout.headless) {
        const std::vector<std::string>& first = table.columnNames();
        add(first[layout.ligand], first[layout.receptor], 0);
        result.notices.push_back(std::format(
            "The table of pairs has no header, so its first line is the ligand {} and the "
            "receptor {}.",
            first[layout.ligand], first[layout.receptor]));
    }
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        job.throwIfCancelled();
        if (!chosen[row]) {
            continue;
        }
        if (isMissing(ligands[row]) || isMissing(receptors[row])) {
            throw table.errorAt(row, isMissing(ligands[row]) ? layout.ligand : layout.receptor,
                                "the gene is missing. Fill it in or remove the row.");
        }
        if (isSmallMolecule(ligands[row], annotations[row])) {
            ++smallMolecules;
        } else {
            add(ligands[row], receptors[row], row);
        }
    }

    if (result.pairs.empty()) {
        throw InputError(table.file(), "", "has no pair of genes. Choose another table.");
    }
    if (smallMolecules > 0) {
        result.notices.push_back(
            std::format("Left out {} whose ligand is a small molecule and no gene.",
                        counted(smallMolecules, "pair")));
    }
    if (!unresolved.empty()) {
        result.notices.push_back(
            std::format("Left out {} whose genes are not given, such as \"{}\".",
                        counted(unresolved.size(), "pair"), unresolved.front()));
    }
    return result;
}

} // namespace juxta
