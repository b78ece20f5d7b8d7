#include "core/images/image_decoder.h"
#include "core/images/mosaic.h"
#include "tests/core/images/image_fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class OtherStainsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachStainOfAFileIsAnImage() {
        const Scratch scratch;
        const std::string description =
            omeXml("SizeZ='1' DimensionOrder='XYCZT'",
                   "<Channel Name='CD45'/><Channel Name='DAPI'/><Channel Name='18S'/><Channel "
                   "Name='Absent'/>");
        std::vector<TissueImage> images = {
            {.name = "Slide",
             .file = writeTiff(scratch / "a.ome.tif", {.pages = 3, .description = description})}};
        addOtherStains(images);
        QCOMPARE(images.size(), 3);
        const std::map<std::string, int> pages = {{"Slide", 1}, {"CD45", 0}, {"18S", 2}};
        for (const TissueImage& image : images) {
            QCOMPARE(
                ImageFile(openMosaic({image})).read(0, {.width = 4, .height = 4}, 1, {}).at(2, 3),
                speckle(2, 3, 0, pages.at(image.name)));
        }
    }
};

JUXTA_SUITE(OtherStainsTest)

} // namespace juxta::test

#include "other_stains_test.moc"
