#include "core/base/parallel.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class ParallelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void visitsEachIndexOnce() {
        std::vector<int> visits(1001);
        parallelFor(visits.size(), 7, quietJob, [&](std::size_t i) { ++visits[i]; });
        QCOMPARE(visits, std::vector(1001, 1));
    }

    void passesOnFailuresAndCancellation() {
        QVERIFY_THROWS_EXCEPTION(
            InputError, parallelFor(100, 1, quietJob, [](std::size_t) { throw InputError("no"); }));
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, parallelFor(100, 1, {.stop = source.get_token()}, [](std::size_t) {}));
    }
};

JUXTA_SUITE(ParallelTest)

} // namespace juxta::test

#include "parallel_test.moc"
