#include "ui/figures/figure_file.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/output_file.h"

#include <QBuffer>
#include <QImage>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace juxta::ui {

void writeFigure(const std::filesystem::path& file, QSize size,
                 const std::function<void(QPaintDevice&)>& paint) {
    constexpr int pixelsPerInch = 96;
    constexpr int pngScale = 3;
    // Painted in memory, because Qt's PDF and SVG writers do not report a full disk.
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    const std::string extension = lowerCase(file.extension().string());
    if (extension == ".png") {
        QImage image(size * pngScale, QImage::Format_RGB32);
        image.setDevicePixelRatio(pngScale);
        image.fill(Qt::white);
        paint(image);
        const int dotsPerMetre = qRound(pngScale * pixelsPerInch / 0.0254);
        image.setDotsPerMeterX(dotsPerMetre);
        image.setDotsPerMeterY(dotsPerMetre);
        image.save(&bytes, "PNG");
    } else if (extension == ".pdf") {
        QPdfWriter writer(&bytes);
        writer.setCreator("Juxta");
        writer.setResolution(pixelsPerInch);
        writer.setPageSize(
            QPageSize(QSizeF(size) / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        paint(writer);
    } else if (extension == ".svg") {
        QSvgGenerator generator(QSvgGenerator::SvgVersion::Svg11); // Which can clip
        generator.setOutputDevice(&bytes);
        generator.setResolution(pixelsPerInch);
        generator.setSize(size);
        generator.setViewBox(QRect({}, size));
        generator.setTitle("Juxta figure");
        paint(generator);
    } else {
        throw InputError(file, "", "is not a figure format. End the name in .png, .pdf or .svg.");
    }
    writeTextFile(file, std::string_view(bytes.data().constData(), bytes.data().size()));
}

} // namespace juxta::ui
