#include "core/base/memory.h"

#include "core/base/error.h"

#include <format>

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace juxta {

double installedMemory() {
#ifdef _WIN32
    MEMORYSTATUSEX status{.dwLength = sizeof(MEMORYSTATUSEX)};
    GlobalMemoryStatusEx(&status);
    return static_cast<double>(status.ullTotalPhys);
#else
    return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
#endif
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
