#include "core/io/open_dataset.h"

#include "core/base/text.h"
#include "core/io/additions.h"
#include "core/io/anndata.h"
#include "core/io/cell_keys.h"
#include "core/io/cell_table.h"
#include "core/io/merge_samples.h"
#include "core/io/spatialdata.h"
#include "core/io/tenx_matrix.h"
#include "core/io/transcript_table.h"
#include "core/io/vendors.h"
#include "core/io/xenium.h"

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

Vendor visiumVendor() {
    static const std::vector<std::string> files = [] {
        std::vector<std::string> names = visium::matrices;
        std::ranges::for_each(names, [](std::string& name) { name += ".h5"; });
        return names;
    }();
    Vendor vendor{.marks = {files.begin(), files.end()},
                  .companions = {visium::positions, visium::oldPositions},
                  .subfolders = visium::matrices,
                  .read = readVisium};
    vendor.marks.emplace_back("matrix.mtx");
    vendor.subfolders.insert(vendor.subfolders.end(), {visium::bins, visium::segmented});
    return vendor;
}

// MERSCOPE precedes Xenium, whose "transcripts" ends the name of its own.
const std::vector<Vendor> vendors = {
    {.marks = {merscope::transcripts, merscope::counts},
     .companions = {merscope::cells, merscope::outlines},
     .read = readMerscope},
    {.marks = {cosmx::transcripts, cosmx::counts},
     .companions = {cosmx::cells, cosmx::outlines, cosmx::fields},
     .read = readCosmx},
    {.marks = {xenium::transcripts, xenium::matrix},
     .companions = {xenium::cells, xenium::cellOutlines, xenium::nuclei, "experiment.xenium",
                    xenium::manifest},
     .subfolders = {fs::path(xenium::matrix).stem()},
     .read = readXenium},
    visiumVendor(),
    {.marks = {xenium::nuclei}, .companions = {xenium::cellOutlines}, .read = readXenium}};

/// The vendor of a folder, and the prefixes of the runs in it.
std::pair<const Vendor*, std::vector<std::string>> recognise(const VendorFolder& folder) {
    for (const Vendor& vendor : vendors) {
        std::vector<std::string> prefixes = folder.prefixesOf(vendor.marks);
        const bool hasSubfolder =
            std::ranges::any_of(vendor.subfolders, [&](const std::string& name) {
                return fs::is_directory(folder.path() / name);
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

using PartReader = std::function<Dataset(const std::string& part, ImportOptions& options)>;

/// Takes a name, or "all", from the front of `options.part`, as in "sample_1/square_016um".
Dataset readParts(const fs::path& folder, std::vector<std::string> parts, ImportOptions& options,
                  const Job& job, const PartReader& read) {
    const std::string wanted = options.part.substr(0, options.part.find('/'));
    if (std::ranges::find(parts, wanted) != parts.end()) {
        options.part.erase(0, wanted.size() + 1);
        return read(wanted, options);
    }
    if (parts.size() == 1) {
        return read(parts.front(), options);
    }
    if (wanted != "all") {
        const std::string problem =
            std::format("holds {}. Open one, or all of them as samples side by side.",
                        counted(parts.size(), "data set"));
        parts.emplace_back("all");
        throw Ambiguity({.file = folder, .problem = problem, .key = "part", .choices = parts});
    }
    options.part.erase(0, wanted.size() + 1);
    std::vector<Dataset> samples;
    for (const std::string& part : parts) {
        ImportOptions own = options;
        Dataset& sample = samples.emplace_back(read(part, own));
        sample.name = part;
        // Only one sample's transcripts are ever in memory.
        sample.transcripts = std::make_shared<Transcripts>();
        sample.cellOfTranscript = std::vector<std::int32_t>();
        applyImportOptions(sample, {.umPerUnit = own.umPerUnit}, job);
    }
    options.umPerUnit = 0;
    return mergeSamples(samples, folder);
}

std::vector<std::string> subfoldersWithData(const fs::path& folder, int depth) {
    std::vector<std::string> found;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        const std::string name = entry.path().filename().string();
        if (!name.starts_with('.') && entry.is_directory(unreadable) &&
            (holdsData(entry) || (depth > 1 && !subfoldersWithData(entry, depth - 1).empty()))) {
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
    const VendorFolder files(folder);
    if (const auto [vendor, prefixes] = recognise(files); vendor != nullptr) {
        const auto read = [&files, reader = vendor->read, several = prefixes.size() > 1,
                           &job](const std::string& prefix, ImportOptions& own) {
            return reader(files.of({.prefix = prefix, .amongOthers = several}), own, job);
        };
        return readParts(folder, prefixes, options, job, read);
    }
    const std::vector<std::string> inner = subfoldersWithData(folder, 2);
    if (inner.empty()) {
        throw InputError(
            folder, "",
            "has neither transcripts nor counts of Xenium, MERSCOPE, CosMx or Visium, and is no "
            "Zarr store. Choose the folder that holds them, or a table or .h5ad file.");
    }
    return readParts(folder, inner, options, job, [&](const std::string& name, ImportOptions& own) {
        return readFolder(folder / name, own, job);
    });
}

/// A file of a vendor's run stands for the run, since a file dialog cannot pick a folder.
std::optional<Dataset> readRunOf(const fs::path& file, ImportOptions& options, const Job& job) {
    const VendorFolder files(fs::absolute(file).parent_path());
    for (const Vendor& vendor : vendors) {
        VendorFolder::Names names = vendor.marks;
        names.insert(names.end(), vendor.companions.begin(), vendor.companions.end());
        const std::vector<std::string> prefixes = files.prefixesOf(vendor.marks);
        for (const std::string& prefix : prefixes) {
            const VendorFolder folder =
                files.of({.prefix = prefix,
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
                                                 visium::positions, visium::oldPositions});
    if (belongs && (name == "spatial" || name.ends_with("_matrix")) &&
        recognise(VendorFolder(folder.parent_path())).first != nullptr) {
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
    return recognise(VendorFolder(folder)).first != nullptr || isZarrStore(folder);
}

Dataset openDataset(const DataSource& source, const Job& job, const ImportOptions& options) {
    ImportOptions completed = options;
    // A table of annotations overrules the data's own types.
    completed.typeColumn = options.annotations.empty() ? options.typeColumn : "none";
    const auto* tables = std::get_if<SeparateTables>(&source);
    Dataset dataset = tables != nullptr ? readSeparateTables(*tables, job, completed)
                                        : readPath(std::get<fs::path>(source), completed, job);
    completed.typeColumn = options.typeColumn;
    if (completed.umPerUnit > 0) {
        options.guessed("um-per-unit", std::format("{:.5g}", completed.umPerUnit));
    }
    options.guessed("um-per-unit", dataset.inMicrometres ? "from the files" : "not stated");
    applyImportOptions(dataset, completed, job);
    if (dataset.cells.types.empty()) {
        options.guessed("type-column", "none");
    }
    if (dataset.cells.samples.empty()) {
        options.guessed("sample-column", "none");
    }
    return dataset;
}

} // namespace juxta
