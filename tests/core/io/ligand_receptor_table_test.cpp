#include "core/base/random.h"
#include "core/io/ligand_receptor_table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

QString joined(const std::vector<std::string>& texts, const char* separator) {
    QStringList list;
    for (const std::string& text : texts) {
        list.append(QString::fromStdString(text));
    }
    return list.join(separator);
}

/// "A>B+C D>E", and after each "|" a notice.
QString described(const std::filesystem::path& file) {
    const LigandReceptorTable table = readLigandReceptors(file, quietJob);
    QStringList words;
    for (const LigandReceptor& pair : table.pairs) {
        words.append(joined(pair.ligand, "+") + ">" + joined(pair.receptor, "+"));
    }
    return words.join(' ') + "|" + joined(table.notices, "|");
}

QString pairsIn(std::string_view text) {
    return described(Scratch().write("pairs.csv", text));
}

const std::string cellChat = ",ligand,receptor,annotation,interaction_name_2\n"
                             "a,L1,R1_two,Secreted,L1  - (R1+R2)\n"
                             "b,Big one,R3,Secreted,LL - R3\n"
                             "c,L4_L5,R4,Contact,L4 - (L5+R4)\n"
                             "d,Glu-E1,R5,Non-protein Signaling,Glu - R5\n";

std::filesystem::path writeCellPhoneDb(const Scratch& scratch) {
    std::ignore = scratch.write("db/gene_input.csv", "gene_name,uniprot\nL1,P1\nHLA-A,P2\nR1,P3\n"
                                                     "R2,P4\nENZYME,P5\n");
    std::ignore =
        scratch.write("db/complex_input.csv", "complex_name,uniprot_1,uniprot_2\nR_complex,P4,P3\n"
                                              "Steroid_byENZYME,P5,\nHalf_known,P3,P9\n");
    return scratch.write("db/interaction_input.csv",
                         "id,partner_a,partner_b\n,P1,R_complex\n,Steroid_byENZYME,P3\n,P2,P3\n"
                         ",P1,Half_known\n");
}

} // namespace

class LigandReceptorTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTwoColumnsInEveryForm() {
        for (const char* text :
             {"ligand,receptor\nA,B\nC,E_D\nA,B\n", "Receptor gene;Ligand name\nB;A\nD+E;C\n",
              "pair\tligand_gene_symbol\treceptor_gene_symbol\r\n1\tA\tB\r\n2\tC\tD_E\r\n",
              "\"\",\"V1\",\"V2\"\n\"1\",\"A\",\"B\"\n\"2\",\"C\",\"COMPLEX:D_E\"\n",
              "ligand,receptor,ligand.symbol,receptor.symbol\nx,y,A,B\nx,z,C,\"D, E\"\n"}) {
            QCOMPARE(pairsIn(text), "A>B C>D+E|");
        }
        VERIFY_CONTAINS(pairsIn("A,B\nC,D_E\n"), "A>B C>D+E|The table of pairs has no header");
    }

    void takesTheConsensusOfLiana() {
        const std::string header = "source,target,source_genesymbol,target_genesymbol,resource\n";
        VERIFY_CONTAINS(pairsIn(header + "P1,P2,A,B,other\nP3,P4_P5,C,D_E,consensus\n"),
                        "C>D+E|Of the 2 resources");
        QCOMPARE(pairsIn(header + "P1,P2,A,B,other\n"), "A>B|");
    }

    void resolvesTheComplexesOfCellChatDb() {
        const Scratch scratch;
        const auto file = scratch.write("mouse-interaction.csv", cellChat);
        std::ignore = scratch.write("human-complex.csv", ",subunit_1\nR1_two,WRONG\n");
        QVERIFY(described(file).startsWith("L1>R1+R2 L4+L5>R4|CellChatDB's table of complexes"));
        VERIFY_CONTAINS(described(file), "1 pair whose genes are not given, such as \"Big one\"");

        std::ignore =
            scratch.write("mouse-complex.csv", ",subunit_1,subunit_2,subunit_3\nR1_two,R1,R2,R6\n"
                                               "Big one,L2,L3,\nL4_L5,L4,L5,NA\n");
        QCOMPARE(described(file), "L1>R1+R2+R6 L2+L3>R3 L4+L5>R4|Left out 1 pair whose ligand is a "
                                  "small molecule and no gene.");
    }

    void translatesCellPhoneDb() {
        const Scratch scratch;
        const auto file = writeCellPhoneDb(scratch);
        QVERIFY(described(file).startsWith("L1>R1+R2 HLA-A>R1|Left out 1 pair whose ligand is"));
        VERIFY_CONTAINS(described(file), "such as \"Half_known\"");
        QCOMPARE(described(scratch / "db"), described(file));
        std::filesystem::remove(scratch / "db/gene_input.csv");
        VERIFY_REFUSED(described(file), "gene_input.csv and complex_input.csv in the same folder");
    }

    void refusesWhatIsNoTableOfPairs() {
        VERIFY_REFUSED(pairsIn("ligand,receptor\nA,B\nC,\n"), "line 3, column \"receptor\"");
        VERIFY_REFUSED(pairsIn("x,y\n1,2\n3,4\n"), "which columns hold the genes");
        VERIFY_REFUSED(pairsIn("a,b,c\nA,B,C\n"), "which columns hold the genes");
        VERIFY_REFUSED(pairsIn("ligand,receptor\nX_byA,B\n"), "no pair of genes");
        const Scratch scratch;
        std::ignore = scratch.write("both/human.csv", "A,B\nC,D\n");
        std::ignore = scratch.write("both/mouse.csv", "A,B\nC,D\n");
        VERIFY_REFUSED(described(scratch / "both"), "Choose one of these");
    }

    void survivesDamage() {
        const Scratch scratch;
        Random random(11);
        std::size_t refused = 0;
        constexpr std::size_t trials = 300;
        for (std::size_t trial = 0; trial < trials; ++trial) {
            const auto file = writeCellPhoneDb(scratch);
            const std::string name = std::format(
                "db/{}_input.csv", std::array{"gene", "complex", "interaction"}[trial % 3]);
            std::string bytes = readFile(scratch / name);
            const std::size_t at = random.below(bytes.size());
            bytes[at] = static_cast<char>(random.below(256));
            bytes.resize(trial % 2 == 0 ? at : bytes.size());
            std::ignore = scratch.write(name, bytes);
            try {
                for (const LigandReceptor& pair : readLigandReceptors(file, quietJob).pairs) {
                    QVERIFY(!pair.ligand.empty() && !pair.receptor.empty());
                }
            } catch (const InputError&) {
                ++refused;
            }
        }
        QVERIFY(refused > 0 && refused < trials);
    }
};

JUXTA_SUITE(LigandReceptorTableTest)

} // namespace juxta::test

#include "ligand_receptor_table_test.moc"
