#include "core/learn/device.h"
#include "core/learn/message_passing.h"
#include "tests/gpu/checks.h"

#include <format>
#include <iostream>

namespace juxta::test {
namespace {

int passed = 0;
int failed = 0;

} // namespace

void expectAtMost(const std::string& what, double value, double limit) {
    ++(value <= limit ? passed : failed);
    std::cout << std::format("{} {}: {:.3g} (at most {:.3g})\n",
                             value <= limit ? "ok    " : "FAILED", what, value, limit)
              << std::flush;
}

} // namespace juxta::test

int main(int count, char** arguments) try {
    using namespace juxta::test;
    std::cout << juxta::describeDevice(onGpu) << " against " << juxta::describeDevice(onCpu)
              << '\n';
    for (const bool fused : {false, true}) {
        std::cout << (fused ? "With Juxta's kernels\n" : "With LibTorch's operations\n");
        juxta::chooseCudaKernels(fused);
        checkAgreement();
    }
    timeSteps(count > 1 ? arguments[1] : ".");
    checkLimits();
    std::cout << passed << " passed, " << failed << " failed\n";
    return failed > 0 ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
