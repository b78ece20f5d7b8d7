#include "core/base/parallel.h"
#include "core/segmentation/scoring.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

SlideModel learnFrom(const Dataset& tissue, const SegmentationOptions& options = {}) {
    return learnSlide(*tissue.transcripts, prepareNuclei(tissue, quietJob), options, {}, quietJob);
}

Scoring scoreTissue(const Dataset& tissue, const SlideModel& model,
                    const SegmentationOptions& options, const std::filesystem::path& folder,
                    const Job& job) {
    return scoreTranscripts(*tissue.transcripts, prepareNuclei(tissue, quietJob), model, options,
                            folder, job);
}

} // namespace

class ScoringTest : public QObject {
    Q_OBJECT

    Dataset tissue_;
    SlideModel model_;
    Scoring whole_;

    [[nodiscard]] Scoring score(const SegmentationOptions& options,
                                const std::filesystem::path& folder = {}) const {
        return scoreTissue(tissue_, model_, options, folder, quietJob);
    }

    /// In the numbers of `scoring`, where a cell without a nucleus is the fragment that holds most
    /// of it, or else a cell that no transcript gets.
    [[nodiscard]] std::vector<std::int32_t> trueCells(const Scoring& scoring) const {
        std::vector<std::int32_t> numbers = matchNames(tissue_.cells.ids, scoring.nuclei.ids);
        const IndexRows members = groupByLabel(tissue_.cellOfTranscript, numbers.size());
        for (std::size_t cell = 0; cell < numbers.size(); ++cell) {
            if (numbers[cell] == noLabel) {
                std::vector<int> votes(scoring.cellCount() + 1);
                votes.back() = 1;
                for (const std::uint32_t row : members[cell]) {
                    ++votes[std::max(scoring.candidates[row].cell(), 0)];
                }
                numbers[cell] = static_cast<std::int32_t>(
                    std::max_element(votes.begin() + std::ssize(scoring.nuclei.ids), votes.end()) -
                    votes.begin());
            }
        }
        std::vector<std::int32_t> truth = tissue_.cellOfTranscript;
        recode(truth, numbers);
        return truth;
    }

    [[nodiscard]] double f1(const Scoring& scoring) const {
        const auto truth = trueCells(scoring);
        double right = 0;
        double counted = 0;
        for (std::size_t row = 0; row < truth.size(); ++row) {
            const std::int32_t cell = scoring.candidates[row].cellAbove(0.4);
            right += cell != noLabel && cell == truth[row] ? 2 : 0;
            counted += (cell != noLabel ? 1 : 0) + (truth[row] != noLabel ? 1 : 0);
        }
        return right / counted;
    }

private Q_SLOTS:
    void initTestCase() {
        tissue_ = simulated(700);
        model_ = learnFrom(tissue_);
        whole_ = score({});
    }

    void scoresDoNotOverstate() {
        const auto truth = trueCells(whole_);
        std::array<double, 10> counts{};
        std::array<double, 10> excess{};
        for (std::size_t row = 0; row < truth.size(); ++row) {
            const float score = whole_.candidates[row].score();
            const auto tenth = std::min<std::size_t>(9, static_cast<std::size_t>(10 * score));
            ++counts[tenth];
            excess[tenth] +=
                score -
                (truth[row] != noLabel && whole_.candidates[row].cell() == truth[row] ? 1 : 0);
        }
        // These cells meet exactly halfway, so borders are surer than the model takes them to be.
        for (std::size_t tenth = 0; tenth < 10; ++tenth) {
            QCOMPARE_LT(excess[tenth] / counts[tenth], 0.05);
            QCOMPARE_GT(excess[tenth] / counts[tenth], -0.2);
        }
    }

    void linksAndFragmentsEarnTheirPlace() {
        QCOMPARE_GT(f1(whole_), f1(score({.useLinks = false})) + 0.005);
        const Scoring without = score({.fragments = false});
        QCOMPARE(without.cellCount(), without.nuclei.size());
        QCOMPARE_GT(f1(whole_), f1(without) + 0.02);
    }

    void tilesLeaveNoSeam() {
        for (const double shift : {0, 47}) {
            const Scoring tiled = score({.tileUm = 110, .tileShiftUm = shift});
            const auto nameOf = [](const Scoring& scoring, std::size_t row) {
                const std::int64_t cell = scoring.candidates[row].cellAbove(0.4);
                const std::int64_t fragment = cell - std::ssize(scoring.nuclei.ids);
                return fragment < 0
                           ? cell
                           : -2 - static_cast<std::int64_t>(scoring.fragmentNumbers[fragment]);
            };
            double changed = 0;
            for (std::size_t row = 0; row < tiled.candidates.size(); ++row) {
                changed += nameOf(tiled, row) != nameOf(whole_, row) ? 1 : 0;
            }
            QCOMPARE_LT(changed / tiled.candidates.size(), 0.005);
            QCOMPARE(tiled.nearestNucleus, whole_.nearestNucleus);
        }
    }

    void aStoppedRunResumesFromItsFinishedTiles() {
        namespace fs = std::filesystem;
        const Scratch scratch;
        const SegmentationOptions options{.tileUm = 150};
        const auto kept = [&] {
            std::map<fs::path, fs::file_time_type> times;
            for (const auto& entry : fs::directory_iterator(scratch / "tiles")) {
                times[entry.path()] = entry.last_write_time();
            }
            return times;
        };
        std::stop_source stop;
        const Job stopping{.stop = stop.get_token(),
                           .onProgress = [&](std::string_view, double done) {
                               if (done > 0.2) {
                                   stop.request_stop();
                               }
                           }};
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, scoreTissue(tissue_, model_, options, scratch / "tiles", stopping));
        auto before = kept();
        QCOMPARE_GE(before.size(), 2U);
        fs::resize_file(before.begin()->first, 30); // As a power cut might leave it
        before.erase(before.begin());

        QVERIFY(score(options, scratch / "tiles").candidates == score(options).candidates);
        const auto after = kept();
        QCOMPARE_GT(after.size(), before.size() + 1);
        QVERIFY(std::ranges::includes(after, before));

        const SegmentationOptions other{.useLinks = false, .tileUm = 150};
        QVERIFY(score(other, scratch / "tiles").candidates == score(other).candidates);
    }

    void aSavedModelServesAnotherSlide() {
        const Scratch scratch;
        saveModel(scratch / "m.segger", model_);
        const SegmentationOptions options{.modelFile = scratch / "m.segger"};
        const SlideModel same = learnFrom(tissue_, options);
        QVERIFY(same.history.loss.empty());
        QVERIFY(scoreTissue(tissue_, same, options, {}, quietJob).candidates == whole_.candidates);

        const Dataset other = simulated(300, 8);
        const SlideModel applied = learnFrom(other, options);
        QCOMPARE_GT(applied.test.value_or(LinkQuality()).auroc, 0.8);
    }

    void aPileOrAStrayChangesNothingElse() {
        const Transcripts& clean = *tissue_.transcripts;
        const auto outside = std::ranges::find(whole_.inNucleus, 0) - whole_.inNucleus.begin();
        Transcripts spoilt = clean;
        spoilt.ids.resize(clean.size() + 500);
        spoilt.x.resize(spoilt.size(), clean.x[outside]);
        spoilt.y.resize(spoilt.size(), clean.y[outside]);
        spoilt.genes.codes.resize(spoilt.size(), 0);
        spoilt.x.back() = -3e38F;
        Dataset tissue = tissue_;
        tissue.transcripts = std::make_shared<Transcripts>(spoilt);
        const SlideModel model = learnFrom(tissue);
        QVERIFY(model.notices.empty());
        VERIFY_NEAR(f1(scoreTissue(tissue, model, {}, {}, quietJob)), f1(whole_), 0.01);
    }

    void distantNucleiOfOneCellKeepTheirTranscripts() {
        Dataset tissue = tissue_;
        std::vector<std::int32_t>& owners = tissue.nuclei.owners.codes;
        const std::array ids{tissue.nuclei.owners.names[owners[5]],
                             tissue.nuclei.owners.names[owners[300]]};
        owners[300] = owners[5];
        const Scoring joined = scoreTissue(tissue, model_, {.tileUm = 110}, {}, quietJob);
        const auto before = matchNames(ids, whole_.nuclei.ids);
        QCOMPARE_GT(distance(whole_.nuclei.shapes[before[0]].centre,
                             whole_.nuclei.shapes[before[1]].centre),
                    40);
        const std::int32_t cell = matchNames(ids, joined.nuclei.ids)[0];
        double inside = 0;
        double kept = 0;
        for (std::size_t row = 0; row < joined.candidates.size(); ++row) {
            if (whole_.inNucleus[row] != 0 &&
                std::ranges::count(before, whole_.nearestNucleus[row]) > 0) {
                QCOMPARE(joined.nearestNucleus[row], cell);
                ++inside;
                kept += joined.candidates[row].cell() == cell ? 1 : 0;
            }
        }
        QCOMPARE_GT(kept / inside, 0.9);
    }

    void theNumberOfThreadsChangesNothing() {
        setThreadCount(1);
        const Scoring alone = score({});
        setThreadCount(0);
        QVERIFY(alone.candidates == whole_.candidates);
    }
};

JUXTA_SUITE(ScoringTest)

} // namespace juxta::test

#include "scoring_test.moc"
