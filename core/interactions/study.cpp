#include "core/interactions/study.h"

#include "core/base/parallel.h"

namespace juxta {

void forEachFold(const Study& study, std::string_view stage, const Job& job,
                 const std::function<void(std::size_t fold, const Job&)>& work) {
    constexpr std::size_t mostCellsSideBySide = 20'000;
    const std::size_t folds = study.splits.size();
    const std::size_t atOnce = study.cells->size() <= mostCellsSideBySide ? folds : 1;
    const Job silent{.stop = job.stop};
    for (std::size_t first = 0; first < folds; first += atOnce) {
        job.report(stage, first, folds);
        parallelFor(atOnce, 1, job, [&](std::size_t fold) { work(first + fold, silent); });
    }
}

} // namespace juxta
