#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/io/open_dataset.h"
#include "core/io/table.h"
#include "core/regions/region_file.h"
#include "core/spatial/rings.h"
#include "tests/support/fixtures.h"
#include "tests/support/project_fixtures.h"
#include "tests/support/region_fixtures.h"
#include "tests/support/shell.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>

namespace juxta::test {
namespace {

double averagePrecision(const std::filesystem::path& pairs) {
    const Table table(pairs, quietJob);
    const std::vector<double> labels = table.numbers(2);
    const std::vector<double> values = table.numbers(3);
    LabelledScores scores;
    for (std::size_t row = 0; row < labels.size(); ++row) {
        (labels[row] == 1 ? scores.positive : scores.negative)
            .push_back(static_cast<float>(values[row]));
    }
    return rankingQuality(scores).averagePrecision;
}

} // namespace

class CliTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void infoCountsWhatWasRead() {
        const QJsonObject info =
            QJsonDocument::fromJson(Shell().run("info tissue --json").output).object();
        QCOMPARE(info["cells"].toInt(), 200);
        QCOMPARE(info["samples"].toInt(), 1);
        QCOMPARE_GT(info["transcripts"].toInt(), 10000);
        QCOMPARE(info["transcripts_read"], info["transcripts"]);
        VERIFY_CONTAINS(info["notices"].toVariant().toStringList().join(""), "simulated");
    }

    void samplesWritesARowForEachSampleAndType() {
        const Shell shell;
        QCOMPARE(shell.run("simulate -o both/a --cells 30").status, 0);
        QCOMPARE(shell.run("simulate -o both/b --cells 50").status, 0);
        QCOMPARE(shell.run("samples both --part all -o samples.csv").status, 0);
        const Table table(shell / "samples.csv", quietJob);
        QCOMPARE(table.labels(0).names, (std::vector<std::string>{"a", "b"}));
        QCOMPARE(table.rowCount(), 2 * table.labels(1).names.size());
        const std::vector<double> cells = table.numbers(2);
        QCOMPARE(std::accumulate(cells.begin(), cells.end(), 0.0), 80.0);
    }

    void clusterWritesTypesThatCanBeReadBack() {
        const Shell shell;
        const Outcome outcome = shell.run("cluster tissue -o out --least-counts 80");
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.errors, "fewer than 80 counts");
        QCOMPARE(shell.header("out/cell_types.csv"), "cell_id,cell_type,embedding_1,embedding_2");
        QCOMPARE(shell.header("out/markers.csv"),
                 "group,gene,log2_fold,share,other_share,mean,other_mean,auroc,p_value,fdr");
        VERIFY_CONTAINS(readFile(shell / "out/markers.svg").c_str(), "Cluster 1");
        const Dataset annotated =
            openDataset(shell / "tissue", quietJob, {.annotations = shell / "out/cell_types.csv"});
        QCOMPARE(annotated.cells.types.texts(),
                 Table(shell / "out/cell_types.csv", quietJob).labels(1).texts());

        std::ignore =
            shell.write("atlas.csv", "cell_type,CD3D,CD3E,CD2,CD8A,IL7R,COL1A1,DCN,LUM,HGF,BMP4\n"
                                     "Lymphoid,9,9,9,9,9,0,0,0,0,0\nStromal,0,0,0,0,0,9,9,9,9,9\n");
        QCOMPARE(shell.run("cluster tissue -o out --reference atlas.csv").status, 0);
        VERIFY_CONTAINS(shell.header("out/cell_types.csv"), "embedding_2,confidence");
        VERIFY_CONTAINS(readFile(shell / "out/markers.csv").c_str(), "Stromal");
        QCOMPARE(shell.run("cluster tissue -o out --least-counts 99999").status, 2);
    }

    void groupsComparesSamples() {
        const Shell shell;
        for (const char* sample : {"a --seed 1", "b --seed 2", "c --seed 3", "d --seed 4"}) {
            std::ignore = shell.run(QString("simulate --cells 300 -o study/") + sample);
        }
        std::ignore = shell.write("two.csv", "sample,group\na,wild\nb,wild\nc,mutant\nd,mutant\n");
        std::ignore = shell.write("three.csv", "sample,group\na,x\nb,y\nc,z\nd,z\n");
        const QString command = "groups study --part all -o out ";
        VERIFY_CONTAINS(shell.run(command + "--groups two.csv").errors,
                        "mutant (2 samples) against wild (2 samples)");
        QCOMPARE(
            shell.header("out/group_genes.csv"),
            "type,gene,first_mean,second_mean,log2_fold,p_value,fdr,first_samples,second_samples");
        VERIFY_CONTAINS(readFile(shell / "out/groups.about.txt").c_str(), "First group, wild: b");
        for (const auto& [flags, status, message] :
             {std::tuple("--groups two.csv --first mutant", 0, "wild (2 samples) against mutant"),
              std::tuple("--groups two.csv --second wild", 0, "wild (2 samples) against mutant"),
              std::tuple("--groups three.csv --first y --second z", 0, "no p-values"),
              std::tuple("--groups three.csv", 2, "Choose two"),
              std::tuple("--groups two.csv --first other", 2, "no group"),
              std::tuple("", 2, "Give --groups")}) {
            const Outcome outcome = shell.run(command + flags);
            VERIFY_CONTAINS(outcome.errors, message);
            QCOMPARE(outcome.status, status);
        }
    }

    void signallingFindsTheDemosSignalsAndTakesAReconstruction() {
        const Shell shell;
        QCOMPARE(shell.run("simulate -o cells --cells-only").status, 0);
        std::ignore =
            shell.write("edges.csv", "source,target,status\n1,2,new\n1,3,kept\n1,4,dropped\n");
        const Outcome outcome = shell.run(
            "signalling cells -o out --contacts --second-cells cells --reconstruction edges.csv");
        VERIFY_CONTAINS(outcome.errors, "Fibroblast > Macrophage: CSF1 > CSF1R");
        QVERIFY(shell.header("out/signalling.csv")
                    .startsWith("sender_type,receiver_type,ligand,receptor,"));
        QVERIFY(shell.header("out/signalling.csv").endsWith("holds_in_both,p_value,fdr"));
        const auto sumOf = [&](const char* file, const char* column, std::size_t rows) {
            const Table table(shell / file, quietJob);
            const std::vector<double> values =
                table.numbers(table.find({nameKey(column)}).value_or(0));
            return std::accumulate(values.begin(), values.begin() + std::min(rows, values.size()),
                                   0.0);
        };
        const QJsonObject about = shell.json("out/signalling.json");
        QCOMPARE(sumOf("out/type_pairs.csv", "contacts", 100), about["contacts"].toDouble());
        QCOMPARE(sumOf("out/type_pairs_reconstructed.csv", "contacts", 100), 2);
        QCOMPARE(sumOf("out/signalling.csv", "active_contacts", about["found"].toInt()),
                 Table(shell / "out/contacts.csv", quietJob).rowCount());
    }

    void interactTakesThePapersFlagsAndItsScoresCanBeRecomputed() {
        const Shell shell;
        QCOMPARE(shell.run("neighbours tissue -o graph.csv -k 4 --kir-reach none").status, 0);
        QCOMPARE(shell.header("graph.csv"), "source,target,distance,range");
        QCOMPARE(shell
                     .run("interact -m train -i tissue -o out -a graph.csv -t 0.3 -n 10 -fp 0.1 "
                          "-fn 0.1 -lr 0.02 --epochs 6 --no-seb --threads 1 --device cpu")
                     .status,
                 0);
        const QJsonObject metrics = shell.json("out/metrics.json");
        QCOMPARE(metrics["test_ap"].toDouble(), averagePrecision(shell / "out/test_pairs.csv"));
        QCOMPARE(metrics["near_ap"].toDouble(), averagePrecision(shell / "out/near_pairs.csv"));
        QCOMPARE(metrics["baselines"].toObject().size(), 3);
        QCOMPARE(metrics["settings"]["fp"].toString(), "0.1");
        QCOMPARE(metrics["settings"]["seb"].toString(), "off");
        QCOMPARE(shell.header("out/edges.csv"),
                 "source,target,source_type,target_type,distance,range,score,status,split,spread,"
                 "direction,ligand,receptor,strength,pairs");
        QCOMPARE(Table(shell / "out/history.csv", quietJob).rowCount(), 6U);

        QCOMPARE(shell.run("interact -m preprocess tissue -o graphs -n 10").status, 0);
        QCOMPARE_GT(Table(shell / "graphs/gene_networks.parquet", quietJob).rowCount(), 200U);
    }

    void interactFitsInFoldsAndItsModelCanBeUsedAgain() {
        const Shell shell;
        QCOMPARE(shell.run("interact tissue -o out -n 8 --epochs 5 --folds 3 --domains 2").status,
                 0);
        const QJsonObject metrics = shell.json("out/metrics.json");
        QCOMPARE(metrics["folds"].toArray().size(), 3);
        QCOMPARE(metrics["test_ap"].toDouble(), averagePrecision(shell / "out/test_pairs.csv"));
        VERIFY_CONTAINS(metrics["threshold_reason"].toString(), "validation pairs");
        QVERIFY(readFile(shell / "out/edges.csv").find("training") == std::string::npos);
        QVERIFY(readFile(shell / "out/domains.csv").find("Domain 2") != std::string::npos);

        QCOMPARE(shell.run("interact tissue -o again --model out/model.tenet").status, 0);
        QCOMPARE(readFile(shell / "again/edges.csv"), readFile(shell / "out/edges.csv"));
        VERIFY_CONTAINS(
            shell.run("interact tissue -o out --model out/model.tenet --train-further").errors,
            "another place");
        VERIFY_CONTAINS(shell.run("interact tissue -o out --train-further").errors,
                        "needs a saved model");
    }

    void trainingReusesWhatWasPreprocessed() {
        const Shell shell;
        const QString interact = "interact tissue -n 10 --epochs 3 -t 0.3 ";
        QCOMPARE(shell.run(interact + "-m preprocess -o kept").status, 0);
        VERIFY_CONTAINS(shell.run(interact + "-o kept").errors, "Reused the stored cell graph");
        VERIFY_CONTAINS(readFile(shell / "kept/metrics.json").c_str(), "Reused the stored gene");
        QCOMPARE(shell.run(interact + "-o fresh --gene-networks").status, 0);
        for (const char* name : {"edges.csv", "gene_networks.parquet", "gene_landmarks.csv"}) {
            QCOMPARE(readFile(shell / "kept" / name), readFile(shell / "fresh" / name));
        }
        VERIFY_CONTAINS(shell.run(interact + "-o kept -k 3").errors, "other graph settings");
    }

    void segmentedCellsGoStraightIntoInteract() {
        const Shell shell;
        std::ignore = shell.write("cells/unfinished/0.tile", "of a run that was stopped");
        const Outcome segmented = shell.run("segment tissue -o cells --epochs 2");
        QCOMPARE(segmented.status, 0);
        VERIFY_CONTAINS(segmented.errors, "GiB of memory");
        QVERIFY(!std::filesystem::exists(shell / "cells/unfinished"));
        QCOMPARE_GT(shell.json("cells/metrics.json")["test_auroc"].toDouble(), 0.7);
        QCOMPARE(shell.run("interact cells -o out --epochs 5 -n 8").status, 0);
        QVERIFY(shell.json("out/metrics.json")["simulated"].toBool());
        VERIFY_CONTAINS(shell.run("interact cells -o cells").errors, "holds a segmentation");
        VERIFY_CONTAINS(shell.run("segment tissue -o out").errors, "holds interactions");
    }

    void aKilledSweepResumesAndExperimentsShareAFolder() {
        const Shell shell;
        const QString sweep = "sweep tissue -o out --epochs 3 -n 8 -t 0.3,0.7 ";
        QProcess killed;
        killed.setWorkingDirectory((shell / "").c_str());
        killed.start(QCoreApplication::applicationDirPath() + "/juxta-cli",
                     QProcess::splitCommand(sweep + "--repeats 100 --threads 1"));
        QString progress;
        killed.setReadChannel(QProcess::StandardError);
        while (!progress.contains(QRegularExpression(R"(([2-9]|\d\d) of 400 fits done)"))) {
            QVERIFY(killed.waitForReadyRead(120'000));
            progress += killed.readAll();
        }
        killed.kill();
        killed.waitForFinished(-1);

        const Outcome resumed = shell.run(sweep + "--repeats 2");
        QCOMPARE(resumed.status, 0);
        VERIFY_CONTAINS(resumed.errors, "Reusing");
        VERIFY_CONTAINS(resumed.errors, "Plain GCN");
        QCOMPARE(shell.json("out/sweep.json")["settings"].toObject()["kp"].toString(), "5");
        QCOMPARE(Table(shell / "out/shares_runs.csv", quietJob).rowCount(), 2U * 2 * (2 + 3));
        QCOMPARE(Table(shell / "out/shares_summary.csv", quietJob).rowCount(), 2U * (2 + 3));

        VERIFY_CONTAINS(
            shell.run(sweep + "--repeats 1 --experiment noise --noise-levels 0,0.4").errors,
            "Reusing 2 stored fits");
        QCOMPARE(shell.header("out/noise_tolerance.csv"),
                 "model,share,source,uses_position,drop,mean_ap,mean_near_ap");
        VERIFY_CONTAINS(readFile(shell / "out/noise_figure.svg").c_str(), "(simulated)");
        for (const auto& [arguments, message] :
             {std::pair(sweep + "-k 4", "--kp was \"5\""),
              std::pair(sweep + "--experiment noise -fp 0.1", "--noise-levels"),
              std::pair(QString("sweep tissue -o few -t 0.01 -k 1 -n 8"), "are needed")}) {
            const Outcome outcome = shell.run(arguments);
            VERIFY_CONTAINS(outcome.errors, message);
            QCOMPARE(outcome.status, 2);
        }
    }

    void segmentSavesItsModelButNotOverTheOneGiven() {
        const Shell shell;
        std::ignore = shell.write("cells/unfinished/notes.txt", "the user's");
        QCOMPARE(shell.run("segment tissue -o cells --epochs 2").status, 0);
        QCOMPARE(readFile(shell / "cells/unfinished/notes.txt"), "the user's");
        const auto saved = std::filesystem::last_write_time(shell / "cells/model.segger");
        QCOMPARE(shell.run("segment tissue -o cells --model ./cells/model.segger").status, 0);
        QVERIFY(std::filesystem::last_write_time(shell / "cells/model.segger") == saved);
        QCOMPARE(shell.run("segment tissue -o expanded --rule expansion").status, 0);
        QVERIFY(!std::filesystem::exists(shell / "expanded/model.segger"));
    }

    void aRegionRestrictsAnyCommandAndIsCompared() {
        const Shell shell;
        const Dataset tissue = openDataset(shell / "tissue", quietJob);
        const Box all = boundsOf(tissue.cells.positions).grown(1);
        const double middle = all.centre().x;
        writeRegions(shell / "halves.geojson",
                     {rectangle("Left", {.low = all.low, .high = {middle, all.high.y}}),
                      rectangle("Right", {.low = {middle, all.low.y}, .high = all.high})},
                     tissue);
        const auto left = std::ranges::count_if(tissue.cells.positions,
                                                [&](Point point) { return point.x < middle; });
        const QString region = " --region halves.geojson --region-name Left";
        const auto info = QJsonDocument::fromJson(shell.run("info tissue --json" + region).output);
        QCOMPARE(info["cells"].toInt(), left);

        QCOMPARE(shell.run("segment tissue -o cells --rule expansion" + region).status, 0);
        QCOMPARE(shell.json("cells/metrics.json")["cells"].toInt(), info["nuclei"].toInt());
        VERIFY_CONTAINS(shell.json("cells/metrics.json")["data"].toString(), "Left");
        QCOMPARE(shell.run("interact tissue -o edges --epochs 2 -n 8 -k 4" + region).status, 0);
        VERIFY_CONTAINS(shell.json("edges/metrics.json")["data"].toString(), "Left");
        QCOMPARE(shell.run("cluster tissue -o types" + region).status, 0);
        VERIFY_CONTAINS(readFile(shell / "types/restriction.about.txt").c_str(), "Region: Left");
        QCOMPARE(shell.run("cluster tissue -o types").status, 0);
        QVERIFY(!std::filesystem::exists(shell / "types/restriction.about.txt"));

        QCOMPARE(
            shell.run("regions tissue --regions halves.geojson --first Left --second Right -o out")
                .status,
            0);
        const std::vector<double> cells =
            Table(shell / "out/region_composition.csv", quietJob).numbers(1);
        QCOMPARE(std::reduce(cells.begin(), cells.end()), left);
        QCOMPARE_GT(Table(shell / "out/region_genes.csv", quietJob).rowCount(),
                    tissue.expression.genes.size());
        VERIFY_CONTAINS(readFile(shell / "out/regions.about.txt").c_str(), "not replicates");

        for (const auto& [arguments, message] :
             {std::pair("info tissue --region halves.geojson", R"(one of "Left", "Right")"),
              std::pair("info tissue --region-name Left", "Give it with --region"),
              std::pair("regions tissue -o out", "--regions"),
              std::pair("regions tissue --regions halves.geojson --first Top -o out",
                        "has no region")}) {
            const Outcome outcome = shell.run(arguments);
            VERIFY_CONTAINS(outcome.errors, message);
            QCOMPARE(outcome.status, 2);
        }
    }

    void aProjectIsAPathAndCanBeReplayedOnOtherData() {
        const Shell shell;
        Project project = analysedProject(shell / "first");
        const auto typed = std::make_shared<Dataset>(*project.inUse().dataset);
        typed->cells.types.names[0] = "<b>=1+1";
        CellResults renamed = project.inUse();
        renamed.dataset = typed;
        project.whole.segmented = renamed;
        saveProject(shell / "a.juxta", project, quietJob);
        QCOMPARE(QJsonDocument::fromJson(shell.run("info a.juxta --json").output)["cells"].toInt(),
                 typed->cells.size());
        QCOMPARE(shell.run("export a.juxta -o edges.csv --format edges").status, 0);
        QCOMPARE(shell.run("export a.juxta -o a.juxta --format cells").status, 2);
        QCOMPARE(shell.run("replay a.juxta -o same").status, 0);
        QCOMPARE(readFile(shell / "same/interactions/edges.csv"), readFile(shell / "edges.csv"));
        QCOMPARE(shell.run("replay a.juxta -o same").status, 2);

        QCOMPARE(shell.run("replay a.juxta --on tissue -o other").status, 0);
        QCOMPARE_GT(shell.json("other/segmentation/metrics.json")["cells"].toInt(), 180);
        QCOMPARE(
            shell.run("figure other/project.juxta --layers reconstruction,centres -o f.svg").status,
            0);
        VERIFY_CONTAINS(readFile(shell / "f.svg").c_str(), ">Reconstruction<");

        QCOMPARE(shell.run("report a.juxta -o report.html").status, 0);
        const QString report = readFile(shell / "report.html").c_str();
        for (const char* text :
             {"<td>&#60;b&#62;=1+1</td>", "<h2>Segmentation", "in 2 folds (seed 3)",
              "<td>Common neighbours", "<h2>Signalling"}) {
            VERIFY_CONTAINS(report, text);
        }
        QVERIFY(!report.contains("<b>") && !report.contains("src=\"http") &&
                !report.contains((shell / "").c_str()));
    }

    void figureNeedsNoDisplay() {
        const Shell shell;
        QCOMPARE(shell
                     .run("figure tissue -o genes.svg --gene cd3d --layers bodies,edges --width 89 "
                          "--box 0,0,100,80")
                     .status,
                 0);
        for (const char* text : {">CD3D (counts)<", ">Initial network<", " µm<", "width=\"89."}) {
            VERIFY_CONTAINS(readFile(shell / "genes.svg").c_str(), text);
        }
        const QString cell =
            QString::fromStdString(openDataset(shell / "tissue", quietJob).cells.ids[90]);
        QCOMPARE(shell.run("figure tissue -o two.svg --cell " + cell).status, 0);
        VERIFY_CONTAINS(readFile(shell / "two.svg").c_str(), ">Cell " + cell + "<");
        for (const auto& [flags, cause] : {std::pair{"--gene none", "no gene"},
                                           {"--layers image", "nothing for the layer"},
                                           {"--layers cells", "is no layer"},
                                           {"--box 1,2,0,9", "four numbers"}}) {
            const Outcome outcome = shell.run(QString("figure tissue -o f.png ") + flags);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.errors, cause);
        }
    }

    void badInputAndUsageExitWithTwo() {
        const Shell shell;
        std::ignore = shell.write("cells.csv", "id,x,y,A\n1,0,0,1\n2,1,1,2\n");
        const std::vector<std::pair<QString, QString>> cases = {
            {"", "subcommand"},
            {"info", "Give a PATH"},
            {"info absent", "no such file"},
            {"neighbours tissue", "--output"},
            {"neighbours tissue -o a.csv -k 0", "1 to 30"},
            {"info tissue --device gpu", "not available"},
            {"info --expression cells.csv", "--coordinates"},
            {"neighbours cells.csv -o cells.csv", "data that was read"},
            {"segment tissue -o tissue", "data that was read"},
            {"segment cells.csv -o out", "needs transcripts"},
            {"interact cells.csv -o out", "are needed"}};
        for (const auto& [arguments, message] : cases) {
            const Outcome outcome = shell.run(arguments);
            VERIFY_CONTAINS(outcome.errors, message);
            QCOMPARE(outcome.status, 2);
        }
        QCOMPARE(shell.header("cells.csv"), "id,x,y,A");
    }
};

JUXTA_SUITE(CliTest)

} // namespace juxta::test

#include "cli_test.moc"
