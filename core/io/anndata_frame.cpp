#include "core/io/anndata_frame.h"

#include "core/base/text.h"
#include "core/io/table.h"

#include <cmath>

namespace juxta {
namespace {

/// An array, or a group of values and a mask. What is masked is empty.
std::vector<std::string> readNullable(const ArrayStore& store, const std::string& element) {
    if (!store.isGroup(element)) {
        return store.texts(element);
    }
    auto texts = store.texts(element + "/values");
    if (store.has(element + "/mask")) {
        const auto missing = store.numbers<std::int32_t>(element + "/mask");
        if (missing.size() != texts.size()) {
            throw store.damage(element, "has a mask that does not fit its values");
        }
        for (std::size_t row = 0; row < texts.size(); ++row) {
            if (missing[row] != 0) {
                texts[row].clear();
            }
        }
    }
    return texts;
}

Labels labelsOf(const std::vector<std::string>& texts) {
    LabelsBuilder builder;
    for (const std::string& text : texts) {
        builder.add(text);
    }
    return std::move(builder.labels);
}

} // namespace

bool hasKnownEncoding(const ArrayStore& store, const std::string& element) {
    const std::string encoding = store.attribute(element, "encoding-type");
    return encoding.empty() ||
           isOneOf(encoding, {"array", "stringarray", "categorical", "nullableinteger",
                              "nullableboolean", "nullablestringarray", "csrmatrix", "cscmatrix",
                              "dataframe", "dict", "string", "numericscalar", "recarray", "null"});
}

AnnDataFrame::AnnDataFrame(const ArrayStore& store, std::string element)
    : store_(&store), element_(std::move(element)), index_(store.attribute(element_, "_index")) {
    if (!store.isGroup(element_)) {
        throw store.error(element_, "is missing, so this is not AnnData, or only a part of it. "
                                    "Save it again with anndata.");
    }
    const auto members = store.members(element_);
    // Before anndata 0.7 the index is a field of the records, with one of these names.
    for (const char* name : {"_index", "index", "smp_names", "obs_names", "var_names"}) {
        if (index_.empty() && std::ranges::count(members, name) > 0) {
            index_ = name;
        }
    }
    for (const std::string& name : members) {
        if (name != "__categories" && name != "_index" &&
            hasKnownEncoding(store, element_ + "/" + name)) {
            columns_.push_back(name);
        }
    }
    if (index_.empty() && !members.empty() && store.attribute(element_, "encoding-type").empty()) {
        index_ = members.front(); // A named index of records comes first
    }
}

std::vector<std::string> AnnDataFrame::index() const {
    const std::string name = index_.empty() ? "_index" : index_;
    const std::string element = element_ + "/" + name;
    return categoriesOf(name).empty() ? readNullable(*store_, element) : read(name).texts();
}

std::string AnnDataFrame::categoriesOf(const std::string& column) const {
    const std::string element = element_ + "/" + column;
    if (store_->isGroup(element)) {
        return store_->has(element + "/codes") ? element + "/categories" : "";
    }
    if (const std::string target = store_->attribute(element, "categories"); !target.empty()) {
        return target.front() == '/' ? target.substr(1) : element_ + "/" + target; // anndata 0.7
    }
    const std::string beforeThat = "uns/" + column + "_categories";
    return store_->attribute(element_, "encoding-type").empty() && store_->has(beforeThat) &&
                   store_->layout(element).holds == ArrayStore::Holds::Signed
               ? beforeThat
               : "";
}

Labels AnnDataFrame::read(const std::string& column) const {
    const std::string element = element_ + "/" + column;
    const std::string categories = categoriesOf(column);
    if (categories.empty()) {
        return labelsOf(readNullable(*store_, element));
    }
    const Labels listed = labelsOf(readNullable(*store_, categories));
    auto codes =
        store_->numbers<std::int32_t>(store_->isGroup(element) ? element + "/codes" : element);
    if (std::ranges::any_of(codes, [&](std::int32_t code) {
            return code < noLabel || code >= std::ssize(listed.codes);
        })) {
        throw store_->damage(element, "refers to categories that it does not list");
    }
    recode(codes, listed.codes);
    return {.names = listed.names, .codes = std::move(codes)};
}

void AnnDataFrame::requireRows(const std::string& column, std::size_t found,
                               std::size_t rows) const {
    if (found != rows) {
        throw store_->damage(element_ + "/" + column, "does not have a value for each row");
    }
}

Labels AnnDataFrame::labels(const std::string& column, std::size_t rows) const {
    Labels labels = read(column);
    requireRows(column, labels.codes.size(), rows);
    return labels;
}

std::vector<double> AnnDataFrame::numbers(const std::string& column, std::size_t rows) const {
    const std::string element = element_ + "/" + column;
    if (!store_->isGroup(element) && categoriesOf(column).empty() &&
        store_->layout(element).holds != ArrayStore::Holds::Text) {
        auto values = store_->numbers<double>(element);
        requireRows(column, values.size(), rows);
        return values;
    }
    const Labels texts = labels(column, rows);
    std::vector<double> values(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        values[row] = parseNumber(texts[row]).value_or(NAN);
    }
    return values;
}

} // namespace juxta
