#include "core/data/team.h"

#include <utility>

namespace juxta::team {
namespace {

thread_local Transport* current = nullptr;

void deliver(std::span<const std::span<const std::byte>> outgoing,
             std::span<const std::size_t> sizes, std::span<std::byte> room) {
    if (current == nullptr) {
        std::ranges::copy(outgoing.front(), room.begin());
        return;
    }
    std::vector<std::span<std::byte>> incoming;
    for (const std::size_t bytes : sizes) {
        incoming.push_back(room.first(bytes));
        room = room.subspan(bytes);
    }
    current->exchange(outgoing, incoming);
}

} // namespace

Scope::Scope(Transport* transport) : before_(std::exchange(current, transport)) {}

Scope::~Scope() {
    current = before_;
}

std::size_t size() {
    return current == nullptr ? 1 : current->inJob().size;
}

std::size_t rank() {
    return current == nullptr ? 0 : current->inJob().rank;
}

void exchangeBytes(
    std::span<const std::span<const std::byte>> outgoing,
    const std::function<std::span<std::byte>(std::span<const std::size_t>)>& roomFor) {
    std::vector<std::size_t> sending(size());
    std::vector<std::span<const std::byte>> announcements(size());
    for (std::size_t member = 0; member < size(); ++member) {
        sending[member] = outgoing[member].size();
        announcements[member] = std::as_bytes(std::span(&sending[member], 1));
    }
    std::vector<std::size_t> coming(size());
    deliver(announcements, std::vector(size(), sizeof(std::size_t)),
            std::as_writable_bytes(std::span(coming)));
    deliver(outgoing, coming, roomFor(coming));
}

} // namespace juxta::team
