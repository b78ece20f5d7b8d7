#include "core/base/memory.h"

#include "core/base/error.h"

#include <format>
#include <unistd.h>

namespace juxta {

double installedMemory() {
    return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

void requireMemory(double bytes, const std::string& task, const std::string& remedy) {
    constexpr double gibibyte = 1 << 30;
    const double installed = installedMemory();
    if (bytes > installed) {
        throw InputError(
            std::format("{} needs about {:.0f} GiB of memory, and this computer has {:.0f}. {}",
                        task, bytes / gibibyte, installed / gibibyte, remedy));
    }
}

} // namespace juxta
