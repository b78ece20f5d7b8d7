#include "core/simulation/cell_types.h"

#include <iterator>
#include <sstream>

namespace juxta {
namespace {

std::vector<std::string> words(const std::string& text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

TypeDescription type(const char* name, double radius, double aspect, double nucleus,
                     const char* genes) {
    return {.name = name,
            .radiusUm = radius,
            .aspect = aspect,
            .nucleusRadiusUm = nucleus,
            .genes = words(genes)};
}

} // namespace

const std::vector<TypeDescription>& simulatedTypes() {
    static const std::vector<TypeDescription> types = {
        type("Epithelial", 7, 1.35, 2.9,
             "EPCAM KRT8 KRT20 CDH1 CDX2 LGR5 EGFR MET AREG IHH CCL20 VEGFA BMPR1A"),
        type("Goblet", 7.5, 1.2, 2.7, "EPCAM KRT8 MUC2 TFF3 SPINK4 AGR2 CLCA1 DLL1 CCL28"),
        type("Fibroblast", 6.5, 1.6, 2.6,
             "COL1A1 COL1A2 DCN LUM PDGFRA CXCL12 HGF BMP4 WNT5A RSPO3 PTCH1 CSF1 CCL2 TGFBR2"),
        type("Endothelial", 5, 1.5, 2.3,
             "PECAM1 VWF CDH5 CLDN5 KDR FLT1 TEK PDGFB DLL4 JAG1 ICAM1"),
        type("Pericyte", 5, 1.5, 2.2, "RGS5 ACTA2 MCAM TAGLN PDGFRB NOTCH3 ANGPT1 COL1A2"),
        type("T cell", 4.4, 1.05, 2.6,
             "PTPRC CD3D CD3E CD2 CD8A IL7R CD28 CD40LG CCL5 IFNG CXCR4 PDCD1 CCR7"),
        type("B cell", 4.4, 1.05, 2.6,
             "PTPRC MS4A1 CD79A CD19 BANK1 CD40 CXCR5 CXCR4 CD74 LTB CCR6"),
        type("Macrophage", 6.5, 1.15, 2.8,
             "PTPRC CD68 CD163 LYZ C1QA CSF1R CCR2 CD86 CD274 TGFB1 CXCL13 IFNGR1 CD74")};
    return types;
}

const std::vector<PlantedSignal>& plantedSignals() {
    using enum SimulatedType;
    static const std::vector<PlantedSignal> planted = {{Fibroblast, Macrophage, "CSF1", "CSF1R"},
                                                       {Fibroblast, TCell, "CXCL12", "CXCR4"},
                                                       {Macrophage, TCell, "CD274", "PDCD1"},
                                                       {TCell, BCell, "CD40LG", "CD40"}};
    return planted;
}

const std::vector<std::string>& commonGenes() {
    static const std::vector<std::string> genes =
        words("ACTB GAPDH B2M MALAT1 NEAT1 FOS JUN HIF1A STAT1 ISG15 MKI67 MYC SOD2 CD44 MIF");
    return genes;
}

} // namespace juxta
