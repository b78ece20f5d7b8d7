#pragma once

#include <cstddef>
#include <span>

namespace juxta {

/// Carries bytes between the processes of one job, which are numbered by rank.
class Transport {
public:
    struct Place {
        std::size_t rank = 0;
        std::size_t size = 1;
    };

    virtual ~Transport() = default;
    [[nodiscard]] virtual Place inJob() const = 0;
    /// Among the ranks of this computer.
    [[nodiscard]] virtual Place onNode() const = 0;

    /// Each has an entry for every rank. `incoming` must have the sizes that the others send.
    virtual void exchange(std::span<const std::span<const std::byte>> outgoing,
                          std::span<const std::span<std::byte>> incoming) = 0;

    /// With a status other than zero, ends every rank at once.
    virtual void leave(int status) = 0;
};

} // namespace juxta
