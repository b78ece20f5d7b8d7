#include "core/io/hdf5_heaps.h"

#include <algorithm>
#include <fstream>

namespace juxta {
namespace {

constexpr std::size_t mostBytes = 256 << 20;
// Of a heap, and of each entry. Both end with a length.
constexpr std::size_t headerBytes = 16;

std::uint64_t lengthIn(std::string_view header) {
    std::uint64_t length = 0;
    header.copy(reinterpret_cast<char*>(&length), sizeof(length), headerBytes - sizeof(length));
    return length;
}

bool isEndless(std::string_view heap) {
    for (std::size_t at = headerBytes; at + headerBytes <= heap.size();) {
        const std::uint64_t length = lengthIn(heap.substr(at));
        const bool isFreeSpace = heap[at] == 0 && heap[at + 1] == 0;
        const std::uint64_t step = isFreeSpace ? length : headerBytes + (length + 7) / 8 * 8;
        if (step == 0) {
            return true;
        }
        at += std::min<std::uint64_t>(step, heap.size());
    }
    return false;
}

} // namespace

void refuseEndlessHeaps(const std::filesystem::path& file, const Job& job) {
    std::error_code failure; // HDF5 reports a file that cannot be opened
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    std::string bytes(failure ? 0 : std::min<std::uintmax_t>(size, mostBytes), '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    const std::string_view all = bytes;
    for (auto at = all.find("GCOL\1"); at != std::string_view::npos;
         at = all.find("GCOL\1", at + 1)) {
        job.throwIfCancelled();
        const std::string_view rest = all.substr(at);
        if (rest.size() >= headerBytes && lengthIn(rest) <= size - at &&
            isEndless(rest.substr(0, lengthIn(rest)))) {
            throw InputError(file, "",
                             "cannot be read as HDF5, since its text is damaged. Copy the file "
                             "again from its source.");
        }
    }
}

} // namespace juxta
