#include "core/io/table.h"

#include "core/base/text.h"
#include "core/io/arrow_support.h"

#include <algorithm>
#include <arrow/array.h>
#include <arrow/compute/api_vector.h>
#include <arrow/compute/cast.h>
#include <cmath>
#include <format>
#include <utility>

namespace juxta {
namespace {

template <typename ArrayType>
std::shared_ptr<ArrayType> castTo(const arrow::Array& values, const ArrowGuard& check,
                                  bool mayRound = false) {
    if (values.type_id() == ArrayType::TypeClass::type_id) {
        return std::make_shared<ArrayType>(values.data());
    }
    const auto options =
        mayRound ? arrow::compute::CastOptions::Unsafe() : arrow::compute::CastOptions::Safe();
    const auto type = arrow::TypeTraits<typename ArrayType::TypeClass>::type_singleton();
    return std::static_pointer_cast<ArrayType>(check(arrow::compute::Cast(values, type, options)));
}

bool isNumeric(const arrow::DataType& type) {
    return arrow::is_numeric(type.id()) || type.id() == arrow::Type::BOOL;
}

std::optional<double> parseWithDecimalComma(std::string_view text) {
    std::string withPoint(text);
    std::ranges::replace(withPoint, ',', '.');
    return parseNumber(withPoint);
}

/// "1,234" could be a thousand, which "0,234" and "1,23" could not.
bool couldBeThousands(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    const std::size_t comma = text.find(',');
    return comma >= 1 && comma <= 3 && text.size() == comma + 4 && text.front() != '0';
}

/// pandas writes a column of whole numbers as "1.0" once a value is missing.
void dropPoints(std::vector<std::string>& names) {
    const auto isWholeWithPoint = [](std::string_view text) {
        return text.size() > 2 && text.ends_with(".0") &&
               text.find_first_not_of("-0123456789") == text.size() - 2;
    };
    if (std::ranges::all_of(names, isWholeWithPoint)) {
        std::ranges::for_each(names, [](std::string& name) { name.resize(name.size() - 2); });
    }
}

/// False proves that all differ, several times sooner than a table of the texts would.
bool mayRepeat(const std::vector<std::string>& texts) {
    std::vector<std::size_t> hashes(texts.size());
    std::ranges::transform(texts, hashes.begin(), std::hash<std::string>());
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) != hashes.end();
}

} // namespace

bool isMissing(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    return word.empty() || word == "na" || word == "nan" || word == "n/a" || word == "#n/a" ||
           word == "null";
}

bool isOneOf(std::string_view name, const ColumnNames& keys) {
    return std::ranges::find(keys, nameKey(name)) != keys.end();
}

std::optional<std::size_t> findName(const std::vector<std::string>& columns,
                                    const ColumnNames& keys) {
    for (const std::string_view key : keys) {
        if (const auto found = std::ranges::find(columns, key, nameKey); found != columns.end()) {
            return found - columns.begin();
        }
    }
    return std::nullopt;
}

const Table::Chunks& Table::chunksOf(std::size_t column) const {
    if (columns_[column].empty()) {
        throw std::logic_error("The column " + names_[column] + " was read as values.");
    }
    return columns_[column];
}

std::size_t Table::require(const ColumnNames& names, const std::string& wanted) const {
    if (const auto column = find(names)) {
        return *column;
    }
    throw InputError(file_, "header", "has no column for " + wanted + ". Add one, or rename it.");
}

bool Table::holdsNumbers(std::size_t column) const {
    if (columns_[column].empty() || isNumeric(*columns_[column].front()->type())) {
        return true;
    }
    int balance = 0;
    std::int64_t wanted = 100;
    for (auto chunk = columns_[column].begin(); wanted > 0 && chunk != columns_[column].end();
         ++chunk) {
        const auto texts =
            castTo<arrow::StringArray>(*(*chunk)->Slice(0, wanted), readingGuard(file_));
        wanted -= texts->length();
        for (const auto text : *texts) {
            if (text && !isMissing(*text)) {
                balance += parseWithDecimalComma(*text) ? 1 : -1;
            }
        }
    }
    return balance >= 0;
}

std::vector<double> Table::parseNumbers(std::size_t column) const {
    std::vector<double> result;
    result.reserve(rowCount());
    std::optional<InputError> ambiguous;
    bool sawDecimalComma = false;
    bool sawPoint = false;
    const bool allowsDecimalComma = separator_ != 0 && separator_ != ',';
    for (const auto& chunk : chunksOf(column)) {
        job_->throwIfCancelled();
        const auto texts = castTo<arrow::StringArray>(*chunk, readingGuard(file_));
        for (const auto stored : *texts) {
            const std::string_view text = stored.value_or("");
            std::optional<double> value = parseNumber(text);
            sawPoint = sawPoint || (allowsDecimalComma && text.find('.') != std::string::npos);
            if (!value && allowsDecimalComma) {
                value = parseWithDecimalComma(text);
                sawDecimalComma = sawDecimalComma || (value && !couldBeThousands(trimmed(text)));
                if (value && !ambiguous) {
                    ambiguous =
                        errorAt(result.size(), column,
                                std::format("the comma in \"{}\" may mark decimals or thousands. "
                                            "Save the numbers with a decimal point only.",
                                            text));
                }
            }
            if (!value && !isMissing(text)) {
                throw errorAt(
                    result.size(), column,
                    std::format("\"{}\" is not a number. Correct it or remove the row.", text));
            }
            result.push_back(value.value_or(NAN));
        }
    }
    if (ambiguous && (sawPoint || !sawDecimalComma)) {
        throw InputError(*ambiguous);
    }
    return result;
}

std::vector<double> Table::numbersOrMissing(std::size_t column) const {
    if (!isNumeric(*chunksOf(column).front()->type())) {
        return parseNumbers(column);
    }
    std::vector<double> result;
    result.reserve(rowCount());
    for (const auto& chunk : chunksOf(column)) {
        job_->throwIfCancelled();
        const auto reals = castTo<arrow::DoubleArray>(*chunk, readingGuard(file_), true);
        const std::size_t first = result.size();
        result.insert(result.end(), reals->raw_values(), reals->raw_values() + reals->length());
        for (std::int64_t row = 0; reals->null_count() > 0 && row < reals->length(); ++row) {
            result[first + row] = reals->IsNull(row) ? NAN : result[first + row];
        }
    }
    return result;
}

std::vector<double> Table::numbers(std::size_t column) const {
    std::vector<double> result = numbersOrMissing(column);
    // Values are stored in single precision.
    const auto bad = std::ranges::find_if(
        result, [](double v) { return !std::isfinite(static_cast<float>(v)); });
    if (bad != result.end()) {
        throw errorAt(bad - result.begin(), column,
                      "the value is missing or not finite. Fill it in or remove the row.");
    }
    return result;
}

std::vector<std::uint64_t> Table::wholeNumbers(std::size_t column) const {
    const ArrowGuard check{.file = file_,
                           .problem =
                               std::format("column \"{}\" must hold whole numbers", names_[column]),
                           .remedy = "Use the original file: spreadsheets round long ids."};
    std::vector<std::uint64_t> result;
    result.reserve(rowCount());
    for (const auto& chunk : chunksOf(column)) {
        job_->throwIfCancelled();
        const auto wholes = castTo<arrow::UInt64Array>(*chunk, check);
        for (std::int64_t row = 0; wholes->null_count() > 0 && row < wholes->length(); ++row) {
            if (wholes->IsNull(row)) {
                throw errorAt(result.size() + row, column,
                              "the id is missing. Fill it in or remove the row.");
            }
        }
        result.insert(result.end(), wholes->raw_values(), wholes->raw_values() + wholes->length());
    }
    return result;
}

Labels Table::labels(std::size_t column) const {
    const ArrowGuard check = readingGuard(file_);
    LabelsBuilder builder;
    builder.labels.codes.resize(rowCount(), noLabel);
    auto next = builder.labels.codes.begin();
    for (auto chunk : chunksOf(column)) {
        job_->throwIfCancelled();
        if (chunk->type_id() != arrow::Type::DICTIONARY) {
            chunk = check(arrow::compute::DictionaryEncode(chunk)).make_array();
        }
        const auto& encoded = static_cast<const arrow::DictionaryArray&>(*chunk);
        const auto texts = castTo<arrow::StringArray>(*encoded.dictionary(), check);
        const auto indices = castTo<arrow::Int32Array>(*encoded.indices(), check);
        // Each chunk of a Parquet file has the names of all, so only those in use are looked up.
        constexpr std::int32_t unseen = -2;
        std::vector<std::int32_t> codes(texts->length(), unseen);
        const bool complete = indices->null_count() == 0;
        for (std::int64_t row = 0; row < indices->length(); ++row, ++next) {
            if (complete || indices->IsValid(row)) {
                const std::int32_t index = indices->Value(row);
                if (codes[index] == unseen) {
                    codes[index] = builder.codeOf(trimmed((*texts)[index].value_or("")));
                }
                *next = codes[index];
            }
        }
    }
    dropPoints(builder.labels.names);
    return std::move(builder.labels);
}

void Table::forEachBinary(std::size_t column,
                          const std::function<void(std::string_view)>& visit) const {
    for (const auto& chunk : chunksOf(column)) {
        const auto values = castTo<arrow::BinaryArray>(*chunk, readingGuard(file_));
        for (const auto value : *values) {
            visit(value.value_or(""));
        }
    }
}

std::vector<std::string> Table::uniqueIds(std::size_t column) const {
    std::vector<std::string> ids;
    ids.reserve(rowCount());
    for (const auto& chunk : chunksOf(column)) {
        job_->throwIfCancelled();
        const auto texts = castTo<arrow::StringArray>(*chunk, readingGuard(file_));
        for (const auto text : *texts) {
            ids.emplace_back(trimmed(text.value_or("")));
        }
    }
    const auto first = mayRepeat(ids) ? matchNames(ids, ids) : std::vector<std::int32_t>();
    dropPoints(ids);
    for (std::size_t row = 0; row < ids.size(); ++row) {
        if (ids[row].empty()) {
            throw errorAt(row, column, "the id is empty. Fill it in or remove the row.");
        }
        if (!first.empty() && std::cmp_not_equal(first[row], row)) {
            throw errorAt(
                row, column,
                std::format("the id \"{}\" occurs twice. Give each row its own id.", ids[row]));
        }
    }
    return ids;
}

InputError Table::errorAt(std::size_t row, std::size_t column, const std::string& problem) const {
    const std::string place =
        std::format("{} {}", separator_ == 0 ? "row" : "line", lineOf(row, places_));
    return {file_, std::format("{}, column \"{}\"", place, names_[column]), problem};
}

} // namespace juxta
