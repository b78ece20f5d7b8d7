#include "ui/figures/figure_file.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/output_file.h"

#include <QBuffer>
#include <QImageWriter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace juxta::ui {

QImage pictureOf(const Page& page, const PaintPage& paint) {
    constexpr double mostPixels = 2e8;
    const double ratio = static_cast<double>(page.dpi) / page.pixelsPerInch;
    const QSize size = page.size * ratio;
    if (static_cast<double>(size.width()) * size.height() > mostPixels) {
        throw InputError("The picture would have more than 200 million pixels. Lower its "
                         "resolution or its size.");
    }
    QImage image(size, page.paper.alpha() < 255 ? QImage::Format_ARGB32_Premultiplied
                                                : QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    image.fill(page.paper);
    paint(image);
    // Only now, since fonts that are sized in points would follow it.
    const int dotsPerMetre = qRound(page.dpi / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

void writeFigure(const std::filesystem::path& file, const Page& page, const PaintPage& paint) {
    const QSize size = page.size;
    const int pixelsPerInch = page.pixelsPerInch;
    // Painted in memory, because Qt's PDF and SVG writers do not report a full disk.
    QBuffer bytes;
    bytes.open(QIODevice::ReadWrite);
    const std::string extension = lowerCase(file.extension().string());
    if (extension == ".png" || extension == ".tif" || extension == ".tiff") {
        QImageWriter writer(&bytes, extension == ".png" ? "png" : "tiff");
        if (extension != ".png") {
            writer.setCompression(1); // LZW
        }
        if (!writer.write(pictureOf(page, paint))) {
            throw InputError(file, "",
                             "cannot be written (" + writer.errorString().toStdString() +
                                 "). Choose another format.");
        }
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
        throw InputError(file, "",
                         "is not a figure format. End the name in .png, .tif, .pdf or .svg.");
    }
    writeTextFile(file, std::string_view(bytes.data().constData(), bytes.data().size()));
}

} // namespace juxta::ui
