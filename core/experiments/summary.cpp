#include "core/experiments/summary.h"

#include "core/base/text.h"

#include <format>
#include <map>

namespace juxta {
namespace {

double meanOf(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

} // namespace

Spread Spread::of(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) {
        return {};
    }
    const auto [least, most] = std::ranges::minmax(values);
    return {.mean = meanOf(values), .least = least, .most = most};
}

Spread Repeats::spread(double Assessment::* field) const {
    std::vector<double> values;
    std::ranges::transform(scores, std::back_inserter(values), field);
    return Spread::of(std::move(values));
}

std::string markedLabel(const Sweep& sweep, std::size_t variant) {
    return sweep.plan.variants[variant].label +
           (sweep.plan.model.usePosition ? " (uses position)" : "");
}

std::vector<Repeats> summarise(const Sweep& sweep) {
    const SweepPlan& plan = sweep.plan;
    std::map<Condition, Repeats> rows;
    for (std::size_t point = 0; point < plan.points.size(); ++point) {
        const Condition& at = plan.points[point].condition;
        Repeats& row = rows[at];
        row.condition = at;
        row.key = plan.variants[at.variant].key;
        row.label = markedLabel(sweep, at.variant);
        const auto& fit = sweep.fits[point];
        if (!fit || !fit->failure.empty()) {
            continue;
        }
        row.scores.push_back(fit->model);
        row.curves.push_back(fit->curve);
        for (std::size_t index = 0; at.variant == 0 && index < fit->baselines.size(); ++index) {
            Condition after = at;
            after.variant = plan.variants.size() + index;
            Repeats& baseline = rows[after];
            baseline.condition = after;
            baseline.key = fit->baselines[index].key;
            baseline.label = fit->baselines[index].label;
            baseline.baseline = true;
            baseline.scores.push_back(fit->baselines[index]);
        }
    }
    std::vector<Repeats> result;
    result.reserve(rows.size());
    for (auto& [condition, row] : rows) {
        result.push_back(std::move(row));
    }
    return result;
}

std::vector<NoiseTolerance> noiseTolerance(const Sweep& sweep, bool published) {
    const std::vector<Repeats> rows = summarise(sweep);
    std::vector<NoiseTolerance> table;
    for (const double share : sweep.plan.shares) {
        std::vector<double> far;
        std::vector<double> near;
        for (const Repeats& row : rows) {
            if (row.condition.share == share && row.condition.variant == 0) {
                far.push_back(100 * row.spread(&Assessment::testAp).mean);
                near.push_back(100 * row.spread(&Assessment::nearAp).mean);
            }
        }
        table.push_back({.key = sweep.plan.variants.front().key,
                         .label = markedLabel(sweep, 0),
                         .share = share,
                         .drop = far.front() - far.back(),
                         .mean = meanOf(far),
                         .nearMean = meanOf(near)});
    }
    for (const auto& model : published ? publishedFor(sweep) : std::vector<PublishedModel>()) {
        for (const double share : sweep.plan.shares) {
            table.push_back({.key = model.key,
                             .label = model.label + " (published)",
                             .published = true,
                             .share = share,
                             .drop = publishedAt(model.noiseDrop, share),
                             .mean = publishedAt(model.noiseMean, share)});
        }
    }
    return table;
}

std::string describeFailures(const Sweep& sweep) {
    const auto failed = [](const auto& fit) { return fit && !fit->failure.empty(); };
    const auto first = std::ranges::find_if(sweep.fits, failed);
    if (first == sweep.fits.end()) {
        return {};
    }
    const auto count = std::ranges::count_if(sweep.fits, failed);
    return std::format("{} could not run. {} share {}: {}", counted(count, "fit"),
                       count > 1 ? "The first, at" : "At",
                       sweep.plan.points[first - sweep.fits.begin()].condition.share,
                       (*first)->failure);
}

} // namespace juxta
