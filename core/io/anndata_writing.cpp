#include "core/io/anndata_writing.h"

#include "core/io/hdf5_writing.h"

namespace juxta {
namespace {

using HighFive::Group;

template <typename Element>
Element encoded(Element element, const std::string& type, const std::string& version) {
    element.createAttribute("encoding-type", type);
    element.createAttribute("encoding-version", version);
    return element;
}

template <typename Value>
void addArray(Group& parent, const std::string& name, const std::vector<Value>& values) {
    encoded(parent.createDataSet(name, values),
            std::is_same_v<Value, std::string> ? "string-array" : "array", "0.2.0");
}

void addColumn(Group& frame, const Column& column) {
    visitOwned(column, [&]<typename Values>(const Values& values) {
        if constexpr (std::is_same_v<Values, Labels>) {
            Group group = encoded(frame.createGroup(column.name), "categorical", "0.2.0");
            group.createAttribute("ordered", false);
            addArray(group, "categories", values.names);
            addArray(group, "codes", values.codes);
        } else {
            addArray(frame, column.name, values);
        }
    });
}

void addFrame(Group& parent, const std::string& name, const std::vector<std::string>& index,
              const Columns& columns) {
    Group frame = encoded(parent.createGroup(name), "dataframe", "0.2.0");
    frame.createAttribute("_index", std::string("_index"));
    addArray(frame, "_index", index);
    std::vector<std::string> order;
    for (const Column& column : columns) {
        order.push_back(column.name);
        addColumn(frame, column);
    }
    frame.createAttribute("column-order", order);
}

} // namespace

void writeAnnData(const std::filesystem::path& file, const Dataset& dataset,
                  const AnnDataExtras& extras, const Job& job) {
    const Cells& cells = dataset.cells;
    const auto addMatrix = [&](Group& parent, const std::string& name, const SparseRows& rows,
                               std::size_t columns) {
        Group matrix = encoded(parent.createGroup(name), "csr_matrix", "0.1.0");
        matrix.createAttribute("shape", std::vector{static_cast<std::int64_t>(rows.size()),
                                                    static_cast<std::int64_t>(columns)});
        writeSparseRows<float>(matrix, rows, "Writing " + file.filename().string(), job);
    };
    writeHdf5(file, [&](HighFive::File& h5) {
        Group root = encoded(h5.getGroup("/"), "anndata", "0.1.0");
        const auto dictionary = [&](const char* name) {
            return encoded(root.createGroup(name), "dict", "0.1.0");
        };
        addMatrix(root, "X", dataset.expression.cells, dataset.expression.genes.size());
        addFrame(root, "obs", cells.ids, extras.obs);
        addFrame(root, "var", dataset.expression.genes, {});

        Group obsm = dictionary("obsm");
        std::vector<std::array<double, 2>> positions(cells.size());
        std::ranges::transform(cells.positions, positions.begin(),
                               [](Point point) { return std::array{point.x, point.y}; });
        addArray(obsm, "spatial", positions);
        Group obsp = dictionary("obsp");
        for (const auto& [name, rows] : extras.obsp) {
            addMatrix(obsp, name, rows, cells.size());
        }
        Group uns = dictionary("uns");
        for (const auto& [name, texts] : extras.uns) {
            addArray(uns, name, texts);
        }
    });
}

} // namespace juxta
