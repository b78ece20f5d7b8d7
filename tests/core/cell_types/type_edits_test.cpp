#include "core/cell_types/type_edits.h"

#include "tests/support/suite.h"

namespace juxta::test {

class TypeEditsTest : public QObject {
    Q_OBJECT

public:
    using Texts = std::vector<std::string>;
    ColouredTypes start{.types = {.names = {"A", "B", "C"}, .codes = {0, 1, 2, 2, noLabel}},
                        .colours = paletteColours(3)};

private Q_SLOTS:
    void renamingKeepsTheCodes() const {
        const ColouredTypes edited = start.renamed(0, " Z ");
        QCOMPARE(edited.types.texts(), (Texts{"Z", "B", "C", "C", ""}));
        QCOMPARE(edited.types.codes, start.types.codes);
        QCOMPARE(start.renamed(1, "B").types.names, start.types.names);
        VERIFY_CONTAINS(refusal([&] { std::ignore = start.renamed(0, " "); }), "needs a name");
    }

    void mergedTypesLeaveTheOthersTheirColours() const {
        for (const ColouredTypes& edited :
             {start.renamed(0, "C"), start.merged(std::array{0, 2})}) {
            QCOMPARE(edited.types.texts(), (Texts{"C", "B", "C", "C", ""}));
            QCOMPARE(edited.colours, (std::vector{paletteColour(1), paletteColour(2)}));
        }
    }

    void namedCellsTakeAFreeColour() const {
        const ColouredTypes edited = start.renamed(0, "C").withType(std::array{2U, 4U}, "New");
        QCOMPARE(edited.types.texts(), (Texts{"C", "B", "New", "C", "New"}));
        QCOMPARE(edited.colours.back(), paletteColour(0));
        QCOMPARE(start.withType(std::array{0U}, "B").types.names, (Texts{"B", "C"}));
    }
};

JUXTA_SUITE(TypeEditsTest)

} // namespace juxta::test

#include "type_edits_test.moc"
