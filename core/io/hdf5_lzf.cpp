#include "core/io/hdf5_lzf.h"

#include <algorithm>
#include <cerrno>
#include <hdf5.h>
#include <liblzf/lzf.h>
#include <limits>

namespace juxta {
namespace {

constexpr H5Z_filter_t lzfId = 32000;
// Three bytes of LZF stand for at most 264.
constexpr std::size_t highestRatio = 88;

/// Replaces the buffer and returns the length of its content, or zero on failure.
std::size_t filter(unsigned flags, std::size_t settingCount, const unsigned* settings,
                   std::size_t length, std::size_t* capacity, void** buffer) {
    const bool expands = (flags & H5Z_FLAG_REVERSE) != 0;
    const std::size_t most = std::min<std::size_t>(expands ? length * highestRatio : length,
                                                   std::numeric_limits<unsigned>::max());
    // h5py notes the size of a chunk, which is too low for text of variable length.
    std::size_t size = std::max<std::size_t>(length, settingCount > 2 ? settings[2] : 0);
    for (;; size *= 2) {
        size = std::min(size, most);
        void* output = H5allocate_memory(size, true);
        if (output == nullptr) {
            return 0;
        }
        errno = 0;
        const auto written =
            (expands ? lzf_decompress : lzf_compress)(*buffer, length, output, size);
        const bool needsMore = errno == E2BIG && size < most;
        if (written > 0) {
            H5free_memory(*buffer);
            *buffer = output;
            *capacity = size;
            return written;
        }
        H5free_memory(output);
        if (!needsMore) {
            return 0;
        }
    }
}

} // namespace

void registerLzfFilter() {
    static const H5Z_class2_t lzf{.version = H5Z_CLASS_T_VERS,
                                  .id = lzfId,
                                  .encoder_present = 1,
                                  .decoder_present = 1,
                                  .name = "lzf",
                                  .filter = filter};
    H5Zregister(&lzf);
}

} // namespace juxta
