#pragma once

#include "core/base/job.h"
#include "core/data/ligand_receptor.h"

namespace juxta {

struct LigandReceptorTable {
    std::vector<LigandReceptor> pairs; ///< Without repeats
    std::vector<std::string> notices;  ///< What was chosen or left out
};

/// A table of CellTalkDB, CellChatDB, CellPhoneDB or LIANA, the folder that holds one, or any two
/// columns of genes.
LigandReceptorTable readLigandReceptors(const std::filesystem::path& fileOrFolder, const Job& job);

} // namespace juxta
