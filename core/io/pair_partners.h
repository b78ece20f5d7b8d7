#pragma once

#include "core/data/ligand_receptor.h"
#include "core/io/table.h"

#include <map>

namespace juxta {

/// Turns what a ligand-receptor table calls its partners into genes, with the help of the tables
/// that its database keeps beside it.
class PairPartners {
public:
    PairPartners(const Table& table, std::size_t ligandColumn, std::vector<std::string>& notices,
                 const Job& job);

    /// Subunits are sorted. A side whose genes cannot be told is empty.
    [[nodiscard]] LigandReceptor genesOf(std::string_view ligand, std::string_view receptor,
                                         std::size_t row) const;

private:
    using Genes = std::vector<std::string>;

    void readCellPhoneDb(const std::filesystem::path& file, const Job& job);
    void readComplexes(const Table& complexes, std::string_view subunitPrefix);
    [[nodiscard]] Genes sideOf(std::string_view name, std::string_view spelledOut) const;

    std::map<std::string, Genes, std::less<>> known_;
    bool namesAreAccessions_ = false;
    Labels descriptions_; ///< CellChatDB's "A - (B+C)", for want of its table of complexes
};

} // namespace juxta
