#include "core/io/anndata.h"

#include "core/io/cell_columns.h"
#include "core/io/conventions.h"
#include "core/io/hdf5_support.h"

#include <format>
#include <utility>

namespace juxta {
namespace {

std::string textAttribute(const HighFive::Group& group, const std::string& name) {
    return group.hasAttribute(name) ? group.getAttribute(name).read<std::string>() : "";
}

/// A plain, categorical or nullable column of the data frame `frame`.
Labels readColumn(const Hdf5File& h5, const std::string& frame, const std::string& name) {
    const std::string element = frame + "/" + name;
    const std::string oldCategories = frame + "/__categories/" + name;
    const bool isGroup = h5.isGroup(element);
    if (isGroup ? h5.has(element + "/codes") : h5.has(oldCategories)) {
        Labels labels{.names = (isGroup ? readColumn(h5, element, "categories").texts()
                                        : h5.texts(oldCategories)),
                      .codes = h5.numbers<std::int32_t>(isGroup ? element + "/codes" : element)};
        if (std::ranges::any_of(labels.codes, [&](auto code) {
                return code < noLabel || code >= std::ssize(labels.names);
            })) {
            throw h5.error(element,
                           "refers to categories that it does not list. Save the file again.");
        }
        return labels;
    }
    LabelsBuilder builder;
    for (const std::string& text : h5.texts(isGroup ? element + "/values" : element)) {
        builder.add(text);
    }
    if (isGroup) {
        const HighFive::DataSet mask = h5.array(element + "/mask");
        std::vector<std::int8_t> missing(builder.labels.codes.size());
        if (mask.getElementCount() != missing.size() || mask.getDataType().getSize() != 1) {
            throw h5.error(element,
                           "has a mask that does not fit its values. Save the file again.");
        }
        mask.read_raw(missing.data(), mask.getDataType());
        for (std::size_t row = 0; row < missing.size(); ++row) {
            builder.labels.codes[row] = missing[row] != 0 ? noLabel : builder.labels.codes[row];
        }
    }
    return std::move(builder.labels);
}

std::vector<std::string> readIndex(const Hdf5File& h5, const std::string& frame) {
    if (!h5.isGroup(frame)) {
        throw h5.error(
            frame,
            "is missing or was written before anndata 0.7. Save the file with a current anndata.");
    }
    const std::string name = textAttribute(h5.file.getGroup(frame), "_index");
    return readColumn(h5, frame, name.empty() ? "_index" : name).texts();
}

std::vector<std::string> membersOf(const Hdf5File& h5, const std::string& group) {
    return h5.isGroup(group) ? h5.file.getGroup(group).listObjectNames()
                             : std::vector<std::string>();
}

Labels readAnnotation(const Hdf5File& h5, const std::string& name, std::size_t cells) {
    Labels labels = readColumn(h5, "obs", name);
    if (labels.codes.size() != cells) {
        throw h5.error("obs/" + name, "does not have a value for each cell. Save the file again.");
    }
    return labels;
}

Ragged<Expression::Entry> readMatrix(const Hdf5File& h5, std::size_t cells, std::size_t genes) {
    if (h5.isGroup("X")) {
        const bool byCell = textAttribute(h5.file.getGroup("X"), "encoding-type") != "csc_matrix";
        return h5.sparseMatrix("X", cells, genes, byCell);
    }
    if (h5.array("X").getDimensions() != std::vector{cells, genes}) {
        throw h5.error("X", "is not a table of the cells by the genes. Save the file again.");
    }
    const auto values = h5.numbers<float>("X");
    h5.requireFinite("X", values);
    Ragged<Expression::Entry> matrix;
    for (std::size_t cell = 0; cell < cells; ++cell) {
        for (std::uint32_t gene = 0; gene < genes; ++gene) {
            if (const float value = values[cell * genes + gene]; value != 0) {
                matrix.values.push_back({.gene = gene, .value = value});
            }
        }
        matrix.endRow();
    }
    return matrix;
}

std::vector<Point> readPositions(const Hdf5File& h5, Dataset& dataset) {
    const auto embeddings = membersOf(h5, "obsm");
    const auto spatial =
        findName(embeddings, {"spatial", "xspatial", "spatialcoords", "coordinates"});
    const std::string place = spatial ? "obsm/" + embeddings[*spatial] : "obs";
    const auto columns = membersOf(h5, place);
    std::vector<Point> positions;
    if (!h5.isGroup(place)) {
        const auto shape = h5.array(place).getDimensions();
        const auto values = h5.numbers<double>(place);
        for (std::size_t row = 0; shape.size() == 2 && shape[1] >= 2 && row < shape[0]; ++row) {
            positions.push_back({values[row * shape[1]], values[row * shape[1] + 1]});
        }
    } else if (const auto found = findPosition(columns, dataset.sources.front(), dataset.summary)) {
        const auto x = h5.numbers<double>(place + "/" + columns[found->x]);
        const auto y = h5.numbers<double>(place + "/" + columns[found->y]);
        for (std::size_t row = 0; row < std::min(x.size(), y.size()); ++row) {
            positions.push_back({x[row], y[row]});
        }
    } else if (spatial) {
        throw h5.error(place, "has no columns x and y. Name them so, or store it as an array.");
    } else {
        throw h5.error("obsm/spatial", "is missing, so the cells have no positions. Store them "
                                       "there, or as columns x and y of obs.");
    }
    if (positions.size() != dataset.cells.size() ||
        !std::ranges::all_of(positions, [](Point p) { return std::isfinite(p.x + p.y); })) {
        throw h5.error(place,
                       "does not give every cell an X and a Y. Remove the cells that have none.");
    }
    return positions;
}

Dataset read(const std::filesystem::path& file, bool spatial, const Job& job) {
    Dataset dataset{.name = file.filename().string(), .sources = {file}};
    Hdf5File::with(file, job, [&](const Hdf5File& h5) {
        Cells& cells = dataset.cells;
        cells.ids = readIndex(h5, "obs");
        if (spatial) {
            const auto first = matchNames(cells.ids, cells.ids);
            for (std::size_t cell = 0; cell < first.size(); ++cell) {
                if (std::cmp_not_equal(first[cell], cell)) {
                    throw h5.error("obs",
                                   std::format("names the cell \"{}\" twice. Run "
                                               "obs_names_make_unique() and save the file again.",
                                               cells.ids[cell]));
                }
            }
            cells.positions = readPositions(h5, dataset);
        }
        dataset.expression.genes = readIndex(h5, "var");
        dataset.expression.cells = readMatrix(h5, cells.size(), dataset.expression.genes.size());

        const auto columns = membersOf(h5, "obs");
        adoptAnnotations(dataset, {.names = columns, .read = [&](std::size_t column) {
                                       return readAnnotation(h5, columns[column], cells.size());
                                   }});
    });
    if (dataset.cells.size() == 0) {
        throw InputError(file, "element obs", "lists no cells. Choose a file that holds data.");
    }
    finishExpression(dataset);
    return dataset;
}

} // namespace

Dataset readAnnData(const std::filesystem::path& file, const Job& job) {
    return read(file, true, job);
}

Dataset readSingleCellReference(const std::filesystem::path& file, const Job& job) {
    Dataset reference = read(file, false, job);
    if (reference.cells.types.empty()) {
        throw InputError(file, "element obs", "has no cell types. Add a column named cell_type.");
    }
    return reference;
}

} // namespace juxta
