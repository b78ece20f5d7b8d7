#include "core/io/open_dataset.h"

#include "core/base/text.h"
#include "core/io/additions.h"
#include "core/io/anndata.h"
#include "core/io/cell_keys.h"
#include "core/io/cell_table.h"
#include "core/io/spatialdata.h"
#include "core/io/tenx_matrix.h"
#include "core/io/transcript_table.h"
#include "core/io/vendors.h"

#include <format>

namespace juxta {

namespace fs = std::filesystem;

namespace {

struct Vendor {
    /// Any of these files makes a folder the vendor's.
    VendorFolder::Names marks;
    /// Picked in a file dialog, these stand for their folder too.
    VendorFolder::Names companions;
    std::vector<std::string> subfolders;
    Dataset (*read)(const VendorFolder&, ImportOptions&, const Job&);
};

// MERSCOPE precedes Xenium, whose "transcripts" ends the name of its own.
const std::vector<Vendor> vendors = {
    {.marks = {"detected_transcripts", "cell_by_gene"},
     .companions = {"cell_metadata", "cell_boundaries"},
     .read = readMerscope},
    {.marks = {"tx_file", "exprMat_file"},
     .companions = {"metadata_file", "polygons", "fov_positions_file"},
     .read = readCosmx},
    {.marks = {"transcripts", "cell_feature_matrix.h5"},
     .companions = {"cells", "cell_boundaries", "nucleus_boundaries", "experiment.xenium",
                    "juxta.json"},
     .subfolders = {"cell_feature_matrix"},
     .read = readXenium},
    {.marks = {"filtered_feature_bc_matrix.h5", "raw_feature_bc_matrix.h5",
               "filtered_feature_cell_matrix.h5", "matrix.mtx"},
     .companions = {"tissue_positions", "tissue_positions_list"},
     .subfolders = {"binned_outputs", "segmented_outputs", "filtered_feature_bc_matrix",
                    "raw_feature_bc_matrix", "filtered_feature_cell_matrix"},
     .read = readVisium},
    {.marks = {"nucleus_boundaries"}, .companions = {"cell_boundaries"}, .read = readXenium}};

/// The vendor of a folder, and the prefixes of the runs in it.
std::pair<const Vendor*, std::vector<std::string>> recognise(const fs::path& path) {
    const VendorFolder folder(path);
    for (const Vendor& vendor : vendors) {
        std::vector<std::string> prefixes = folder.prefixesOf(vendor.marks);
        const bool hasSubfolder =
            std::ranges::any_of(vendor.subfolders, [&](const std::string& name) {
                return fs::is_directory(path / name);
            });
        if (prefixes.empty() ? hasSubfolder : prefixes.front().empty()) {
            prefixes = {""};
        }
        if (!prefixes.empty()) {
            return {&vendor, prefixes};
        }
    }
    return {};
}

/// Takes its name from the front of `options.part`, as in "sample_1/square_016um".
std::string choose(const fs::path& folder, const std::vector<std::string>& parts,
                   ImportOptions& options) {
    std::string wanted = options.part.substr(0, options.part.find('/'));
    if (std::ranges::find(parts, wanted) != parts.end()) {
        options.part.erase(0, wanted.size() + 1);
        return wanted;
    }
    if (parts.size() > 1) {
        throw Ambiguity({.file = folder,
                         .problem = std::format("holds {}, which Juxta opens one at a time.",
                                                counted(parts.size(), "data set")),
                         .key = "part",
                         .choices = parts});
    }
    return parts.front();
}

std::vector<std::string> subfoldersWithData(const fs::path& folder, int depth) {
    std::vector<std::string> found;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with('.') && entry.is_directory(unreadable) &&
            (isZarrStore(entry) || recognise(entry).first != nullptr ||
             (depth > 1 && !subfoldersWithData(entry, depth - 1).empty()))) {
            found.push_back(name);
        }
    }
    std::ranges::sort(found);
    return found;
}

Dataset readFolder(const fs::path& folder, ImportOptions& options, const Job& job) {
    if (isZarrStore(folder)) {
        return readZarrStore(folder, job, options);
    }
    if (const auto [vendor, prefixes] = recognise(folder); vendor != nullptr) {
        const VendorFolder::Run run{.prefix = choose(folder, prefixes, options),
                                    .amongOthers = prefixes.size() > 1};
        return vendor->read({folder, run}, options, job);
    }
    const std::vector<std::string> inner = subfoldersWithData(folder, 2);
    if (inner.empty()) {
        throw InputError(
            folder, "",
            "has neither transcripts nor counts of Xenium, MERSCOPE, CosMx or Visium, and is no "
            "Zarr store. Choose the folder that holds them, or a table or .h5ad file.");
    }
    return readFolder(folder / choose(folder, inner, options), options, job);
}

/// A file of a vendor's run stands for the run, since a file dialog cannot pick a folder.
std::optional<Dataset> readRunOf(const fs::path& file, ImportOptions& options, const Job& job) {
    const fs::path path = fs::absolute(file).parent_path();
    for (const Vendor& vendor : vendors) {
        VendorFolder::Names names = vendor.marks;
        names.insert(names.end(), vendor.companions.begin(), vendor.companions.end());
        const std::vector<std::string> prefixes = VendorFolder(path).prefixesOf(vendor.marks);
        for (const std::string& prefix : prefixes) {
            const VendorFolder folder(
                path, {.prefix = prefix,
                       .amongOthers = prefixes.size() > 1 && !prefixes.front().empty(),
                       .picked = file.filename()});
            if (folder.isAmong(file, names)) {
                return vendor.read(folder, options, job);
            }
        }
    }
    return std::nullopt;
}

/// The folder of the run, for one of its subfolders of counts or positions, or their files.
std::optional<fs::path> runAbove(const fs::path& path) {
    const fs::path whole = fs::canonical(path);
    const bool isFolder = fs::is_directory(whole);
    const fs::path folder = isFolder ? whole : whole.parent_path();
    const std::string name = folder.filename().string();
    const bool belongs = isFolder || VendorFolder(folder).isAmong(
                                         whole, {"matrix.mtx", "features.tsv", "barcodes.tsv",
                                                 "tissue_positions", "tissue_positions_list"});
    if (belongs && (name == "spatial" || name.ends_with("_matrix")) &&
        recognise(folder.parent_path()).first != nullptr) {
        return folder.parent_path();
    }
    return std::nullopt;
}

Dataset readTranscriptFile(const fs::path& file, ImportOptions& options, const Job& job) {
    const std::vector<std::string> header = Table::headerOf(file);
    Dataset dataset{.name = file.filename().string(),
                    .sources = {file},
                    .inMicrometres = statesMicrometres(header)};
    if (isCosmxHeader(header) && options.umPerUnit == 0) {
        options.umPerUnit = cosmxUmPerPixel;
    }
    vendor::addTranscripts(dataset, file, job);
    return dataset;
}

Dataset readPath(const fs::path& path, ImportOptions& options, const Job& job) {
    if (!fs::exists(path)) {
        throw InputError(path, "", "there is no such file or folder. Check the name.");
    }
    if (const auto run = runAbove(path)) {
        return readFolder(*run, options, job);
    }
    if (fs::is_directory(path)) {
        return readFolder(path, options, job);
    }
    if (isOneOf(path.filename().string(), {"zgroup", "zattrs", "zarrjson"})) {
        return readFolder(fs::absolute(path).parent_path(), options, job);
    }
    if (lowerCase(path.extension().string()) == ".h5ad") {
        return readAnnData(path, job, options);
    }
    if (auto run = readRunOf(path, options, job)) {
        return std::move(*run);
    }
    if (isTenxMatrix(path)) {
        throw InputError(
            path, "",
            "holds counts but no positions. Open it as the expression of separate tables.");
    }
    return listsTranscripts(Table::headerOf(path)) ? readTranscriptFile(path, options, job)
                                                   : readCellTable(path, options, job);
}

} // namespace

bool holdsData(const fs::path& folder) {
    return recognise(folder).first != nullptr || isZarrStore(folder);
}

Dataset openDataset(const DataSource& source, const Job& job, const ImportOptions& options) {
    ImportOptions completed = options;
    // A table of annotations overrules the data's own types.
    completed.typeColumn = options.annotations.empty() ? options.typeColumn : "none";
    const auto* tables = std::get_if<SeparateTables>(&source);
    Dataset dataset = tables != nullptr ? readSeparateTables(*tables, job, completed)
                                        : readPath(std::get<fs::path>(source), completed, job);
    completed.typeColumn = options.typeColumn;
    applyImportOptions(dataset, completed, job);
    return dataset;
}

} // namespace juxta
