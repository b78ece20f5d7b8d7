#include "core/base/memory.h"
#include "tests/support/suite.h"

namespace juxta::test {

class MemoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void refusesOnlyWhatCannotFit() {
        QVERIFY_THROWS_NO_EXCEPTION(requireMemory(1e8, "A small job", ""));
        VERIFY_CONTAINS(refusal([] { requireMemory(0x1p50, "A vast job", "Use less."); }),
                        "A vast job needs about 1048576 GiB");
    }
};

JUXTA_SUITE(MemoryTest)

} // namespace juxta::test

#include "memory_test.moc"
