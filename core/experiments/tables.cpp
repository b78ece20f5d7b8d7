#include "core/experiments/tables.h"

#include "core/experiments/summary.h"

#include <format>

namespace juxta {
namespace {

/// Gathers a table cell by cell. Every row has the same names in the same order.
class Rows {
public:
    template <typename Value>
    void add(const std::string& name, const Value& value) {
        auto found = std::ranges::find(columns_, name, &Gathered::name);
        Gathered& column = found != columns_.end() ? *found : columns_.emplace_back(name);
        if constexpr (std::is_floating_point_v<Value>) {
            column.numbers.push_back(value);
        } else if constexpr (std::is_integral_v<Value>) {
            column.counts.push_back(value);
        } else {
            column.texts.add(value);
        }
    }

    void addPlace(const std::string& key, const Condition& at) {
        add("model", key);
        add("share", at.share);
        add("fp", at.falseEdges);
        add("fn", at.missingEdges);
    }

    [[nodiscard]] Columns columns() const {
        Columns result;
        for (const Gathered& column : columns_) {
            result.push_back({.name = column.name, .values = column.texts.labels});
            if (!column.numbers.empty()) {
                result.back().values = column.numbers;
            } else if (!column.counts.empty()) {
                result.back().values = column.counts;
            }
        }
        // A table without rows still needs a column to be written.
        return result.empty() ? Columns{{.name = "model", .values = Labels()}} : result;
    }

private:
    struct Gathered {
        explicit Gathered(std::string title) : name(std::move(title)) {}
        std::string name;
        std::vector<double> numbers;
        std::vector<std::uint64_t> counts;
        LabelsBuilder texts;
    };
    std::vector<Gathered> columns_;
};

const char* sourceName(bool published) {
    return published ? "published" : "measured";
}

bool usesPosition(const Sweep& sweep, const std::string& key, bool ourModel) {
    return ourModel ? sweep.plan.model.usePosition : key == "distance";
}

std::string shown(double value, int decimals) {
    return std::isnan(value) ? "-" : std::format("{:.{}f}", value, decimals);
}

std::string toleranceText(const Sweep& sweep, bool published) {
    std::string text = "Drop in held-out AP from the least noise to the most (mean of the grid), "
                       "in points\n" +
                       std::format("{:<46}", "Share held out");
    for (const double share : sweep.plan.shares) {
        text += std::format("{:>15}", share);
    }
    for (const NoiseTolerance& row : noiseTolerance(sweep, published)) {
        if (row.share == sweep.plan.shares.front()) {
            text += std::format("\n{:<46}", row.label);
        }
        text += std::format("{:>15}", shown(row.drop, 2) + " (" + shown(row.mean, 2) + ")");
    }
    text += std::format("\n{:<46}", "Mean near AP of " + markedLabel(sweep, 0));
    for (const NoiseTolerance& row : noiseTolerance(sweep, false)) {
        text += std::format("{:>15}", shown(row.nearMean, 2));
    }
    return text + '\n';
}

std::string meansText(const Sweep& sweep, const std::string& title, double Assessment::* field) {
    const std::vector<double>& shares = sweep.plan.shares;
    std::vector<std::pair<std::string, std::vector<double>>> lines = {{title, shares}};
    for (const Repeats& row : summarise(sweep)) {
        auto line =
            std::ranges::find(lines, row.label, [](const auto& both) { return both.first; });
        if (line == lines.end()) {
            line = lines.emplace(line, row.label, std::vector<double>(shares.size(), NAN));
        }
        line->second[std::ranges::find(shares, row.condition.share) - shares.begin()] =
            row.spread(field).mean;
    }
    std::string text;
    for (const auto& [label, values] : lines) {
        text += std::format("{:<46}", (label == title ? "" : "  ") + label);
        for (const double value : values) {
            text += label == title ? std::format("{:>8}", value)
                                   : std::format("{:>8}", shown(value, 4));
        }
        text += '\n';
    }
    return text;
}

} // namespace

Columns runTable(const Sweep& sweep) {
    Rows rows;
    for (std::size_t index = 0; index < sweep.fits.size(); ++index) {
        if (!sweep.fits[index]) {
            continue;
        }
        const Fit& fit = *sweep.fits[index];
        const SweepPoint& point = sweep.plan.points[index];
        const auto add = [&](const std::string& key, const Assessment& scores, bool ourModel) {
            rows.addPlace(key, point.condition);
            rows.add("repeat", point.repeat + 1);
            rows.add("seed", sweep.run.seed + point.repeat);
            rows.add("uses_position", usesPosition(sweep, key, ourModel));
            for (const Metric& metric : metrics) {
                rows.add(metric.key, scores.*metric.field);
            }
            rows.add("seconds", ourModel ? fit.seconds : NAN);
            rows.add("failure", fit.failure);
        };
        add(sweep.plan.variants[point.condition.variant].key, fit.model, true);
        for (const Assessment& baseline : fit.baselines) {
            if (point.condition.variant == 0) {
                add(baseline.key, baseline, false);
            }
        }
    }
    return rows.columns();
}

Columns summaryTable(const Sweep& sweep, bool published) {
    Rows rows;
    const auto add = [&](const Repeats& row, bool theirs) {
        rows.addPlace(row.key, row.condition);
        rows.add("source", sourceName(theirs));
        rows.add("fits", theirs ? 0 : row.scores.size());
        rows.add("uses_position", usesPosition(sweep, row.key, !row.baseline && !theirs));
        for (const Metric& metric : metrics) {
            const Spread spread = row.spread(metric.field);
            rows.add(std::format("{}_mean", metric.key), spread.mean);
            rows.add(std::format("{}_min", metric.key), theirs ? NAN : spread.least);
            rows.add(std::format("{}_max", metric.key), theirs ? NAN : spread.most);
        }
    };
    for (const Repeats& row : summarise(sweep)) {
        add(row, false);
    }
    if (published && sweep.plan.experiment == Experiment::Shares) {
        for (const PublishedModel& model : publishedFor(sweep)) {
            for (const double share : sweep.plan.shares) {
                if (const double ap = publishedAt(model.testAp, share); !std::isnan(ap)) {
                    add({.condition = {.share = share},
                         .key = model.key,
                         .scores = {{.testAp = ap}}},
                        true);
                }
            }
        }
    }
    return rows.columns();
}

Columns curveTable(const Sweep& sweep) {
    Rows rows;
    for (std::size_t index = 0; index < sweep.fits.size(); ++index) {
        const auto& [at, repeat] = sweep.plan.points[index];
        const auto& fit = sweep.fits[index];
        for (std::size_t epoch = 0; fit && epoch < fit->curve.size(); ++epoch) {
            rows.addPlace(sweep.plan.variants[at.variant].key, at);
            rows.add("repeat", repeat + 1);
            rows.add("uses_position", sweep.plan.model.usePosition);
            rows.add("epoch", epoch + 1);
            rows.add("test_ap", fit->curve[epoch]);
        }
    }
    return rows.columns();
}

Columns toleranceTable(const Sweep& sweep, bool published) {
    Rows rows;
    for (const NoiseTolerance& row : noiseTolerance(sweep, published)) {
        rows.add("model", row.key);
        rows.add("share", row.share);
        rows.add("source", sourceName(row.published));
        rows.add("uses_position", usesPosition(sweep, row.key, !row.published));
        rows.add("drop", row.drop);
        rows.add("mean_ap", row.mean);
        rows.add("mean_near_ap", row.nearMean);
    }
    return rows.columns();
}

std::string summaryText(const Sweep& sweep, bool published) {
    const Experiment experiment = sweep.plan.experiment;
    const auto theirs = published ? publishedFor(sweep) : std::vector<PublishedModel>();
    const std::string credit = theirs.empty() ? "" : publishedCredit(experiment) + '\n';
    if (experiment == Experiment::Noise) {
        return toleranceText(sweep, published) + credit;
    }
    std::string text = meansText(sweep, "Mean held-out AP, by share held out", &Assessment::testAp);
    for (const PublishedModel& model : theirs) {
        text += std::format("  {:<44}", model.label + " (published)");
        for (const double share : sweep.plan.shares) {
            text += std::format("{:>7} ", shown(publishedAt(model.testAp, share), 3));
        }
        text += '\n';
    }
    if (!sweep.graph->intermediate.empty()) {
        text += meansText(sweep, "Mean proximal AP", &Assessment::proximalAp) +
                meansText(sweep, "Mean intermediate AP", &Assessment::intermediateAp);
    }
    return text + meansText(sweep, "Mean near AP", &Assessment::nearAp) + credit;
}

} // namespace juxta
