#include "core/base/random.h"
#include "core/io/open_dataset.h"
#include "core/io/other_segmentation.h"
#include "core/io/table_writer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

constexpr std::uint64_t firstId = (1ULL << 53) + 1;
using Names = std::vector<std::string>;

/// Five transcripts in two groups. The file's second row is of low quality.
Dataset smallTissue(const Scratch& scratch, bool withIds = true) {
    std::string text = withIds ? "transcript_id" : "other";
    text += ",feature_name,x_location,y_location,qv\n";
    std::uint64_t id = firstId;
    for (const char* row :
         {"A,1.123,1,40", "A,2,1,5", "B,1.123,1,40", "A,50,50,40", "B,51,50,40", "B,52,51,40"}) {
        text += std::format("{},{}\n", id, row);
        id += 2;
    }
    return openDataset(scratch.write("run/transcripts.csv", text).parent_path(), quietJob);
}

Names cellsFrom(const std::string& text, bool withIds = true) {
    const Scratch scratch;
    Dataset dataset = smallTissue(scratch, withIds);
    return readOtherSegmentation(scratch.write("other.csv", text), dataset, quietJob)
        .cellOfTranscript.texts();
}

Labels labelsOf(const Names& texts) {
    LabelsBuilder builder;
    std::ranges::for_each(texts, [&](const std::string& text) { builder.add(text); });
    return builder.labels;
}

/// The true cells of a tissue in a random order of rows, with or without each kind of key.
Columns shuffledTruth(const Dataset& tissue, bool ids, bool places) {
    const Transcripts& transcripts = *tissue.transcripts;
    const auto order = Random(3).pickIndices(transcripts.size(), transcripts.size());
    Columns columns = {{"cell_id", labelsOf(take(cellIdsOfTranscripts(tissue), order))}};
    if (ids) {
        columns.push_back({"transcript_id", take(transcripts.ids, order)});
    }
    if (places) {
        columns.insert(columns.end(), {{"gene", labelsOf(take(transcripts.genes.texts(), order))},
                                       {"x", take(transcripts.x, order)},
                                       {"y", take(transcripts.y, order)}});
    }
    return columns;
}

} // namespace

class OtherSegmentationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsBaysor() {
        QCOMPARE(cellsFrom("x,y,gene,cell_id,cell,is_noise\n51,50,B,v,CR-2,false\n"
                           "1.12,1,B,v,,true\n1.12,1,A,v,CR-1,false\n2,1,A,v,CR-1,false\n"
                           "50,50,A,v,CR-2,false\n"),
                 (Names{"CR-1", "", "CR-2", "CR-2", ""}));
        QCOMPARE(cellsFrom(std::format("transcript_id,cell,is_noise\n{},cell_1,0\n{},0,0\n"
                                       "{},cell_2,1\n{},cell_2,0\n",
                                       firstId, firstId + 4, firstId + 6, firstId + 8)),
                 (Names{"cell_1", "", "", "cell_2", ""}));
    }

    void readsPositionsInCosmxPixels() {
        QCOMPARE(cellsFrom("x,y,gene,cell\n415.70,415.70,A,c\n424.01,415.70,B,c\n"),
                 (Names{"", "", "c", "c", ""}));
    }

    void readsProsegWhereTranscriptsWereObserved() {
        QCOMPARE(cellsFrom("transcript_id,x,y,observed_x,observed_y,gene,assignment,background\n"
                           ",9,9,1.123,1,A,0,0\n,9,9,1.123,1,B,0,1\n,9,9,50,50,A,4294967295,0\n"
                           ",9,9,51,50,B,,false\n,9,9,52,51,B,1,false\n"),
                 (Names{"0", "", "", "", "1"}));
    }

    void countsSeggerRowsBeforeFilteringAndAppliesItsCut() {
        for (const bool withIds : {true, false}) {
            QCOMPARE(cellsFrom("row_index,segger_cell_id,segger_similarity,similarity_threshold\n"
                               "5,b,0.5,0.5\n0,a,0.9,0.5\n2,a,0.4,0.5\n3,b,0.4,0.3\n4,,,0.3\n",
                               withIds),
                     (Names{"a", "", "b", "", "b"}));
        }
    }

    void readsEarlierSeggerFromItsFolder() {
        const Scratch scratch;
        Dataset dataset = smallTissue(scratch);
        const auto file = scratch / "out/segger_transcripts.parquet";
        writeTable(
            file,
            {{"transcript_id", labelsOf({std::to_string(firstId + 10), std::to_string(firstId + 8),
                                         std::to_string(firstId + 2), std::to_string(firstId)})},
             {"cell_id", labelsOf({"v", "v", "v", "v"})},
             {"segger_cell_id", labelsOf({"abc-nx", "", "a", "a"})}},
            quietJob);
        const OtherSegmentation other = readOtherSegmentation(scratch / "out", dataset, quietJob);
        QCOMPARE(other.name, "segger");
        QCOMPARE(other.cellOfTranscript.texts(), (Names{"a", "", "", "", "abc-nx"}));
        VERIFY_CONTAINS(noticesIn(dataset), "Of its 4 rows, 3 matched a transcript by id");
        VERIFY_CONTAINS(noticesIn(dataset), "2 transcripts that it does not list");
        QCOMPARE(dataset.sources.back(), file);
    }

    void readsBackWhatWasWrittenAndRefusesOtherTissues() {
        const Scratch scratch;
        Dataset tissue = simulated(100, 1);
        Dataset stranger = simulated(100, 2);
        for (const auto& [ids, places] : {std::pair(true, false), {false, true}, {true, true}}) {
            const auto file = scratch / "assignment.parquet";
            writeTable(file, shuffledTruth(tissue, ids, places), quietJob);
            QCOMPARE(readOtherSegmentation(file, tissue, quietJob).cellOfTranscript.texts(),
                     cellIdsOfTranscripts(tissue));
            // As in a real run, the stranger's ids do not follow its cells.
            auto scrambled = std::make_shared<Transcripts>(*stranger.transcripts);
            std::ranges::shuffle(scrambled->ids, Random(4).engine());
            stranger.transcripts = scrambled;
            VERIFY_REFUSED(readOtherSegmentation(file, stranger, quietJob), "of the same tissue");
        }
    }

    void saysWhatItLacks() {
        VERIFY_REFUSED(cellsFrom("x,y,gene\n1,1,A\n"), "no column for the cell");
        VERIFY_REFUSED(cellsFrom("cell,x,y\nCR-1,1,1\n"), "neither transcript ids nor genes");
        VERIFY_REFUSED(cellsFrom("row_index,segger_cell_id\n0,a\n2,a\n3,b\n6,b\n"),
                       "only 0 of the 5 transcripts");
        const Scratch scratch;
        Dataset dataset = smallTissue(scratch);
        VERIFY_REFUSED(readOtherSegmentation(scratch / "run", dataset, quietJob), "no result of");
        dataset = {};
        VERIFY_REFUSED(readOtherSegmentation(scratch / "run", dataset, quietJob), "no transcripts");
    }

    void survivesDamage() {
        const Scratch scratch;
        Dataset tissue = simulated(10);
        std::size_t refused = 0;
        for (const char* name : {"damaged.csv", "damaged.parquet"}) {
            writeTable(scratch / name, shuffledTruth(tissue, false, true), quietJob);
            const std::string whole = readFile(scratch / name);
            Random random(5);
            for (int trial = 0; trial < 60; ++trial) {
                std::string bytes = whole;
                const std::size_t at = random.below(bytes.size());
                bytes[at] = static_cast<char>(random.below(256));
                bytes.resize(trial % 2 == 0 ? at : bytes.size());
                try {
                    QCOMPARE(readOtherSegmentation(scratch.write(name, bytes), tissue, quietJob)
                                 .cellOfTranscript.codes.size(),
                             tissue.transcripts->size());
                } catch (const InputError&) {
                    ++refused;
                }
            }
        }
        QCOMPARE_GE(refused, 30U);
    }
};

JUXTA_SUITE(OtherSegmentationTest)

} // namespace juxta::test

#include "other_segmentation_test.moc"
