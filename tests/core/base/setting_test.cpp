#include "core/cell_types/clustering.h"
#include "core/charts/figure_options.h"
#include "core/exchange/exchange.h"
#include "core/experiments/plan.h"
#include "core/interactions/domains.h"
#include "core/interactions/options.h"
#include "core/io/import_options.h"
#include "core/regions/region_file.h"
#include "core/segmentation/options.h"
#include "core/signalling/signalling.h"
#include "core/simulation/simulate.h"
#include "core/spatial/cell_graph.h"
#include "tests/support/suite.h"

#include <format>

namespace juxta::test {
namespace {

/// The table that docs/commands.md must hold for an options struct.
template <typename Options>
std::string referenceTable() {
    Options options;
    std::string table = "| Flag | Name | Default | Takes | Meaning |\n|---|---|---|---|---|\n";
    for (const Setting& setting : settingsOf(options)) {
        table +=
            std::format("| {}`--{}` | {} | {} | {} | {} |\n",
                        setting.aliases.empty() ? "" : "`" + setting.aliases + "`, ", setting.key,
                        setting.label, setting.text(), setting.accepted(), setting.help);
    }
    return table;
}

} // namespace

class SettingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void parsesEachKind() {
        GraphOptions options;
        const Settings settings = settingsOf(options);
        settings[0].assign("7");
        settings[1].assign("ALL");
        settings[2].assign("12.5");
        settings[3].assign("hnsw");
        QCOMPARE(options, (GraphOptions{.kp = 7,
                                        .kirReach = {.rule = Length::Rule::All},
                                        .maxLength = {.rule = Length::Rule::Given, .value = 12.5},
                                        .index = SpatialIndex::Hnsw}));
    }

    void refusesWhatIsOutOfRange() {
        GraphOptions options;
        const Settings settings = settingsOf(options);
        for (const char* value : {"0", "31", "2.5", "nan", "two", ""}) {
            VERIFY_CONTAINS(refusal([&] { settings[0].assign(value); }), "1 to 30");
        }
        for (const char* value : {"all", "-3", "inf", ""}) {
            VERIFY_CONTAINS(refusal([&] { settings[2].assign(value); }), "--max-length");
        }
        QCOMPARE(options, GraphOptions());
    }

    void theManualListsEverySetting() {
        const std::string page = readFile(sourcePath("docs/commands.md"));
        for (const std::string& table :
             {referenceTable<RunOptions>(), referenceTable<ImportOptions>(),
              referenceTable<RegionChoice>(), referenceTable<GraphOptions>(),
              referenceTable<InteractionOptions>(), referenceTable<DomainOptions>(),
              referenceTable<SegmentationOptions>(), referenceTable<SimulationOptions>(),
              referenceTable<SweepOptions>(), referenceTable<ClusterOptions>(),
              referenceTable<SignallingOptions>(), referenceTable<ExchangeOptions>(),
              referenceTable<FigureOptions>()}) {
            if (page.find(table) == std::string::npos) {
                std::fputs((table + "\n").c_str(), stdout);
                QTest::qFail("docs/commands.md lacks the table above", __FILE__, __LINE__);
            }
        }
    }
};

JUXTA_SUITE(SettingTest)

} // namespace juxta::test

#include "setting_test.moc"
