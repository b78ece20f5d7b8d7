#include "core/data/sparse_rows.h"

#include "core/base/parallel.h"
#include "core/data/labels.h"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <utility>

namespace juxta {
namespace {

using Entry = Expression::Entry;

bool changesNothing(std::span<const std::int32_t> mapping) {
    return std::ranges::equal(mapping, std::views::iota(0, static_cast<int>(mapping.size())));
}

bool holdsZeros(std::span<const Entry> entries) {
    std::atomic<std::size_t> zeros = 0;
    parallelRanges(entries.size(), 1 << 18, [&](std::size_t begin, std::size_t end) {
        zeros += std::ranges::count(entries.subspan(begin, end - begin), 0.0F, &Entry::value);
    });
    return zeros > 0;
}

} // namespace

SparseRows rowsOfLengths(std::span<const std::size_t> lengths) {
    SparseRows rows;
    std::partial_sum(lengths.begin(), lengths.end(), std::back_inserter(rows.offsets));
    rows.values.resize(rows.offsets.back());
    return rows;
}

SparseRows rowsInParallel(
    std::size_t count, const Job& job,
    const std::function<void(std::size_t begin, std::size_t end, SparseRows& rows)>& fill) {
    constexpr std::size_t grain = 4096;
    std::vector<SparseRows> parts(count / grain + 1);
    parallelRanges(count, grain, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        fill(begin, end, parts[begin / grain]);
    });
    SparseRows rows;
    rows.values.reserve(std::transform_reduce(parts.begin(), parts.end(), std::size_t{0},
                                              std::plus(),
                                              [](const auto& part) { return part.values.size(); }));
    for (SparseRows& part : parts) {
        for (std::size_t row = 0; row < part.size(); ++row) {
            rows.addRow(part[row]);
        }
        part = {};
    }
    return rows;
}

void renumberColumns(SparseRows& rows, std::span<const std::int32_t> mapping) {
    if (changesNothing(mapping) && !holdsZeros(rows.values)) {
        return;
    }
    std::size_t kept = 0;
    for (std::size_t row = 0, at = 0; row < rows.size(); ++row) {
        for (; at < rows.offsets[row + 1]; ++at) {
            if (const auto [column, value] = rows.values[at];
                mapping[column] != noLabel && value != 0) {
                rows.values[kept++] = {.gene = static_cast<std::uint32_t>(mapping[column]),
                                       .value = value};
            }
        }
        rows.offsets[row + 1] = kept;
    }
    rows.values.resize(kept);
}

SparseRows merged(const SparseRows& first, const SparseRows& second, const Job& job) {
    std::vector<std::size_t> lengths(first.size());
    for (std::size_t row = 0; row < lengths.size(); ++row) {
        lengths[row] = first[row].size() + second[row].size();
    }
    SparseRows both = rowsOfLengths(lengths);
    parallelFor(both.size(), 512, job, [&](std::size_t row) {
        std::ranges::merge(first[row], second[row], both.values.data() + both.offsets[row], {},
                           &Entry::gene, &Entry::gene);
    });
    return both;
}

SparseRows transposed(const SparseRows& rows, std::size_t columnCount, const Job& job) {
    // A band of columns at a time, so that threads share no output and its ends stay in the cache.
    const auto forEachEntry = [&](const auto& visit) {
        parallelRanges(columnCount, 1024, [&](std::size_t begin, std::size_t end) {
            job.throwIfCancelled();
            for (std::uint32_t row = 0; row < rows.size(); ++row) {
                const std::span<const Entry> entries = rows[row];
                for (auto entry = std::ranges::lower_bound(entries, begin, {}, &Entry::gene);
                     entry != entries.end() && entry->gene < end; ++entry) {
                    visit(entry->gene, Entry{.gene = row, .value = entry->value});
                }
            }
        });
    };
    std::vector<std::size_t> lengths(columnCount);
    forEachEntry([&](std::uint32_t column, Entry) { ++lengths[column]; });
    SparseRows columns = rowsOfLengths(lengths);
    std::vector<std::size_t> next = columns.offsets;
    forEachEntry(
        [&](std::uint32_t column, Entry entry) { columns.values[next[column]++] = entry; });
    return columns;
}

SparseRows rearranged(SparseRows rows, std::span<const std::int32_t> placeOf, std::size_t count,
                      const Job& job) {
    if (count == rows.size() && changesNothing(placeOf)) {
        return rows;
    }
    std::vector<std::size_t> lengths(count);
    std::vector<std::size_t> sourceOf(count);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (placeOf[row] != noLabel) {
            lengths[placeOf[row]] = rows[row].size();
            sourceOf[placeOf[row]] = row;
        }
    }
    SparseRows result = rowsOfLengths(lengths);
    parallelFor(count, 512, job, [&](std::size_t place) {
        std::copy_n(rows.values.data() + rows.offsets[sourceOf[place]], lengths[place],
                    result.values.data() + result.offsets[place]);
    });
    return result;
}

} // namespace juxta
