#pragma once

#include "core/base/transport.h"
#include "core/data/geometry.h"
#include "core/data/ragged.h"

#include <algorithm>
#include <functional>

/// The ranks that work on one slide together, each holding a run of its transcripts in the order
/// of the file. All must call these functions in the same order. A thread outside any Scope is a
/// team of one, for which they change nothing.
namespace juxta::team {

/// While it lives, this thread belongs to the transport's team, or with null to none.
class Scope {
public:
    explicit Scope(Transport* transport);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

private:
    Transport* before_;
};

std::size_t size();
std::size_t rank();
inline bool isAlone() {
    return size() == 1;
}
/// The lead reports, and writes the files.
inline bool leads() {
    return rank() == 0;
}

struct Run {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// One rank's part of `count` items.
inline Run runOf(std::size_t member, std::size_t count) {
    return {.begin = count * member / size(), .end = count * (member + 1) / size()};
}

/// `roomFor` is given the bytes that each rank sends, and returns a place for them all.
void exchangeBytes(
    std::span<const std::span<const std::byte>> outgoing,
    const std::function<std::span<std::byte>(std::span<const std::size_t>)>& roomFor);

/// Sends `valuesFor(r)`, a span, to each rank r. Row r of the result came from rank r.
template <typename T, typename ValuesFor>
    requires std::is_trivially_copyable_v<T>
Ragged<T> exchange(const ValuesFor& valuesFor) {
    std::vector<std::span<const std::byte>> outgoing(size());
    for (std::size_t member = 0; member < size(); ++member) {
        outgoing[member] = std::as_bytes(std::span<const T>(valuesFor(member)));
    }
    Ragged<T> received;
    exchangeBytes(outgoing, [&](std::span<const std::size_t> sizes) {
        for (const std::size_t bytes : sizes) {
            received.offsets.push_back(received.offsets.back() + bytes / sizeof(T));
        }
        received.values.resize(received.offsets.back());
        return std::as_writable_bytes(std::span(received.values));
    });
    return received;
}

template <typename T>
Ragged<T> exchange(const Ragged<T>& rowForEachRank) {
    return exchange<T>([&](std::size_t member) { return rowForEachRank[member]; });
}

/// Every rank's values arrive at one. The others get empty rows.
template <typename T>
Ragged<T> collectAt(std::size_t receiver, std::span<const T> values) {
    return exchange<T>(
        [&](std::size_t member) { return member == receiver ? values : values.first(0); });
}

/// Every rank's values, one after the other.
template <typename T>
std::vector<T> joined(std::vector<T> values) {
    return isAlone() ? std::move(values)
                     : exchange<T>([&](std::size_t) { return std::span(values); }).values;
}

/// Each row with the values that every rank has in it.
template <typename T>
Ragged<T> joinedRows(const Ragged<T>& rows) {
    struct Length {
        std::uint32_t row;
        std::uint32_t count;
    };
    std::vector<Length> lengths;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        if (!rows[row].empty()) {
            lengths.push_back({row, static_cast<std::uint32_t>(rows[row].size())});
        }
    }
    lengths = joined(std::move(lengths));
    const std::vector<T> values = joined(rows.values);
    return Ragged<T>::gather(rows.size(), [&](const auto& add) {
        auto next = values.begin();
        for (const Length length : lengths) {
            next = std::for_each_n(next, length.count,
                                   [&](const T& value) { add(length.row, value); });
        }
    });
}

template <typename T>
std::vector<T> ofLead(std::vector<T> values) {
    return joined(leads() ? std::move(values) : std::vector<T>());
}

/// Combines the ranks' values place by place. All get the same bits, whatever `merge` rounds.
template <typename T, typename Merge = std::plus<>>
void combine(std::vector<T>& values, const Merge& merge = {}) {
    if (isAlone()) {
        return;
    }
    const Ragged<T> parts = exchange<T>([&](std::size_t member) {
        const Run run = runOf(member, values.size());
        return std::span(values).subspan(run.begin, run.end - run.begin);
    });
    std::vector<T> mine(parts[0].begin(), parts[0].end());
    for (std::size_t member = 1; member < size(); ++member) {
        std::ranges::transform(mine, parts[member], mine.begin(), merge);
    }
    values = joined(std::move(mine));
}

template <typename T, typename Merge = std::plus<>>
T combined(T value, const Merge& merge = {}) {
    std::vector<T> values{value};
    combine(values, merge);
    return values.front();
}

/// Around the boxes of all ranks.
inline Box boundsOf(const Box& own) {
    Box all;
    for (const Box& box : joined(std::vector{own})) {
        if (!box.empty()) {
            all.include(box.low);
            all.include(box.high);
        }
    }
    return all;
}

inline void waitForAll() {
    combined(0);
}

} // namespace juxta::team
