#include "core/io/anndata.h"

#include "core/io/anndata_parts.h"
#include "core/io/cell_columns.h"
#include "core/io/conventions.h"
#include "core/io/hdf5_support.h"

#include <format>
#include <utility>

namespace juxta {
namespace {

void findUnknown(const ArrayStore& store, const std::string& group, int depth,
                 std::vector<std::string>& found) {
    for (const std::string& name : store.members(group)) {
        store.job().throwIfCancelled();
        const std::string element = std::format("{}/{}", group, name);
        if (!hasKnownEncoding(store, element)) {
            found.push_back(
                std::format("{} ({})", element, store.attribute(element, "encoding-type")));
        } else if (depth > 1 && store.attribute(element, "encoding-type") == "dict") {
            findUnknown(store, element, depth - 1, found);
        }
    }
}

} // namespace

void AnnData::requireDistinct(const std::vector<std::string>& ids) const {
    const auto first = matchNames(ids, ids);
    for (std::size_t cell = 0; cell < ids.size(); ++cell) {
        if (ids[cell].empty()) {
            throw store_->error(root_ + "obs", std::format("has no name for cell {}. Name every "
                                                           "cell and save the data again.",
                                                           cell + 1));
        }
        if (std::cmp_not_equal(first[cell], cell)) {
            throw store_->error(root_ + "obs",
                                std::format("names the cell \"{}\" twice. Run "
                                            "obs_names_make_unique() and save the data again.",
                                            ids[cell]));
        }
    }
}

InputError AnnData::lackOfPositions() const {
    const auto others = store_->members(root_ + "obsm");
    return store_->error(
        root_ + "obsm/spatial",
        std::format("is missing, so the cells have no positions{}. Store them there, or as columns "
                    "x and y of obs, or name them with --positions.",
                    others.empty() ? "" : " (obsm has " + listSome(others, 6) + ")"));
}

void AnnData::readAnnotations(Dataset& dataset, const ImportOptions& options) const {
    const auto& columns = obs_.columns();
    const auto column = [&](std::size_t at) {
        return obs_.labels(columns[at], dataset.cells.size());
    };
    adoptAnnotations(dataset, {.names = columns, .read = column}, options);

    std::vector<std::string> unknown;
    for (const char* group : {"obs", "var", "obsm", "layers", "uns"}) {
        findUnknown(*store_, root_ + group, 2, unknown);
    }
    if (!unknown.empty()) {
        dataset.summary.notices.push_back(
            std::format("Skipped for an unknown encoding: {}.", listSome(unknown, 6)));
    }
}

void AnnData::read(Dataset& dataset, const ImportOptions& options) const {
    dataset.cells.ids = obs_.index();
    requireDistinct(dataset.cells.ids);
    // The cheap part first, so that a question about it comes at once.
    const bool placed = readPositions(dataset, options);
    readExpression(dataset, options);
    if (!placed) {
        throw lackOfPositions();
    }
    if (options.umPerUnit == 0) {
        applyScaleFactors(dataset);
    }
    readAnnotations(dataset, options);
}

Dataset readAnnData(const std::filesystem::path& file, const Job& job,
                    const ImportOptions& options) {
    Dataset dataset{.name = file.filename().string(), .sources = {file}};
    Hdf5File::with(file, job, [&](const Hdf5File& h5) { AnnData(h5, "").read(dataset, options); });
    return dataset;
}

Dataset readSingleCellReference(const std::filesystem::path& file, const Job& job) {
    Dataset reference{.name = file.filename().string(), .sources = {file}};
    Hdf5File::with(file, job, [&](const Hdf5File& h5) {
        const AnnData data(h5, "");
        reference.cells.ids = data.obs().index();
        if (!h5.has("X")) {
            throw h5.error("X", "is missing. Save the reference with its expression there.");
        }
        data.readExpression(reference, {});
        data.readAnnotations(reference, {.sampleColumn = "none"});
    });
    if (reference.cells.types.empty()) {
        throw InputError(file, "element obs", "has no cell types. Add a column named cell_type.");
    }
    return reference;
}

} // namespace juxta
