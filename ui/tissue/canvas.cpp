#include "ui/tissue/canvas.h"

#include <QSurfaceFormat>
#include <QVTKOpenGLNativeWidget.h>
#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkCullerCollection.h>
#include <vtkFloatArray.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkPropAssembly.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkShaderProperty.h>
#include <vtkTexture.h>
#include <vtkTriangleFilter.h>
#include <vtkUnsignedCharArray.h>

namespace juxta::ui {
namespace {

/// Points with a colour each. `colourOf` is called in ascending order.
template <typename ColourOf>
vtkSmartPointer<vtkPolyData> colouredPoints(std::span<const Point> positions, Point origin,
                                            ColourOf colourOf) {
    const vtkNew<vtkPoints> points;
    const vtkNew<vtkUnsignedCharArray> colours;
    points->SetNumberOfPoints(std::ssize(positions));
    colours->SetNumberOfComponents(4);
    colours->SetNumberOfTuples(std::ssize(positions));
    for (vtkIdType i = 0; i < std::ssize(positions); ++i) {
        points->SetPoint(i, positions[i].x - origin.x, origin.y - positions[i].y, 0);
        const QRgb colour = colourOf(static_cast<std::size_t>(i));
        std::ranges::copy(std::array{qRed(colour), qGreen(colour), qBlue(colour), qAlpha(colour)},
                          colours->GetPointer(4 * i));
    }
    auto data = vtkSmartPointer<vtkPolyData>::New();
    data->SetPoints(points);
    data->GetPointData()->SetScalars(colours);
    return data;
}

vtkSmartPointer<vtkActor> flatActor(vtkPolyData* data) {
    const vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(data);
    mapper->SetColorModeToDirectScalars();
    auto actor = vtkSmartPointer<vtkActor>::New();
    actor->SetMapper(mapper);
    actor->GetProperty()->LightingOff();
    // The opaque pass blends too, and unlike the translucent one it keeps the order of the layers.
    actor->ForceOpaqueOn();
    return actor;
}

vtkSmartPointer<vtkActor> actorFor(const Markers& markers, Point origin) {
    const auto data = colouredPoints(markers.positions, origin,
                                     [&](std::size_t i) { return markers.colours[i]; });
    const vtkNew<vtkCellArray> vertices;
    vertices->InsertNextCell(static_cast<int>(markers.positions.size()));
    for (vtkIdType i = 0; i < std::ssize(markers.positions); ++i) {
        vertices->InsertCellPoint(i);
    }
    data->SetVerts(vertices);

    // Cuts the symbol, with a soft edge, out of OpenGL's square point, which is a pixel wider.
    const std::string reach =
        markers.symbol == Symbol::Diamond ? "abs(offset.x) + abs(offset.y)" : "length(offset)";
    auto actor = flatActor(data);
    actor->GetShaderProperty()->AddFragmentShaderReplacement(
        "//VTK::Coincident::Impl", true,
        "vec2 offset = gl_PointCoord - 0.5;\n"
        "gl_FragData[0].a *= clamp((0.5 - (" +
            reach +
            ")) / fwidth(gl_PointCoord.x), 0.0, 1.0);\n"
            "//VTK::Coincident::Impl",
        false);
    return actor;
}

vtkSmartPointer<vtkActor> actorFor(const Paths& paths, Point origin) {
    const auto& offsets = paths.points.offsets;
    const auto data = colouredPoints(paths.points.values, origin,
                                     [&, path = std::size_t{0}](std::size_t point) mutable {
                                         while (point >= offsets[path + 1]) {
                                             ++path;
                                         }
                                         return paths.colours[path];
                                     });
    const vtkNew<vtkCellArray> cells;
    for (std::size_t path = 0; path < paths.points.size(); ++path) {
        const std::size_t count = paths.points[path].size();
        const std::size_t visits = count + (paths.style == Paths::Style::Closed ? 1 : 0);
        cells->InsertNextCell(static_cast<int>(visits));
        for (std::size_t i = 0; i < visits; ++i) {
            const std::size_t point = offsets[path] + i % count;
            cells->InsertCellPoint(static_cast<vtkIdType>(point));
        }
    }
    if (paths.style != Paths::Style::Filled) {
        data->SetLines(cells);
        return flatActor(data);
    }
    // OpenGL alone fills concave outlines wrongly.
    data->SetPolys(cells);
    const vtkNew<vtkTriangleFilter> triangles;
    triangles->SetInputData(data);
    triangles->Update();
    return flatActor(triangles->GetOutput());
}

vtkSmartPointer<vtkActor> actorFor(const Picture& picture, Point origin) {
    const QImage rgba = picture.image.convertToFormat(QImage::Format_RGBA8888);
    const vtkNew<vtkImageData> image;
    image->SetDimensions(rgba.width(), rgba.height(), 1);
    image->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
    std::memcpy(image->GetScalarPointer(), rgba.constBits(), rgba.sizeInBytes());
    const vtkNew<vtkTexture> texture;
    texture->SetInputData(image);
    texture->InterpolateOn();
    texture->SetWrap(vtkTexture::ClampToEdge);

    const vtkNew<vtkFloatArray> shares;
    shares->SetNumberOfComponents(2);
    std::vector<Point> corners;
    for (const Point share : {Point{0, 0}, Point{1, 0}, Point{1, 1}, Point{0, 1}}) {
        shares->InsertNextTuple2(share.x, share.y);
        corners.push_back(picture.toTissue({share.x * rgba.width(), share.y * rgba.height()}));
    }
    const auto data =
        colouredPoints(corners, origin, [](std::size_t) { return qRgb(255, 255, 255); });
    const vtkNew<vtkCellArray> quad;
    quad->InsertNextCell({0, 1, 2, 3});
    data->SetPolys(quad);
    data->GetPointData()->SetTCoords(shares);
    auto actor = flatActor(data);
    actor->SetTexture(texture);
    return actor;
}

bool isEmpty(const Picture& picture) {
    return picture.image.isNull();
}

bool isEmpty(const auto& shapes) {
    return shapes.colours.empty();
}

/// An actor, with the sizes that follow the zoom and the screen.
struct Part {
    vtkSmartPointer<vtkActor> actor;
    Markers sizing;
    double lineWidth = 1;
};

} // namespace

struct Canvas::Parts {
    QVTKOpenGLNativeWidget* widget = nullptr;
    vtkNew<vtkGenericOpenGLRenderWindow> window;
    vtkNew<vtkRenderer> renderer;
    std::vector<vtkNew<vtkPropAssembly>> assemblies;
    std::vector<std::vector<Part>> layers;
};

void Canvas::prepareOpenGl() {
    QSurfaceFormat::setDefaultFormat(QVTKOpenGLNativeWidget::defaultFormat());
}

Canvas::Canvas(QWidget* parent, std::size_t layerCount) : parts_(std::make_unique<Parts>()) {
    parts_->window->SetMultiSamples(4);
    parts_->window->AddRenderer(parts_->renderer);
    parts_->widget = new QVTKOpenGLNativeWidget(parts_->window, parent);
    parts_->widget->setAttribute(Qt::WA_TransparentForMouseEvents);
    parts_->widget->setFocusPolicy(Qt::NoFocus);
    parts_->renderer->GetActiveCamera()->ParallelProjectionOn();
    parts_->renderer->GetCullers()->RemoveAllItems();
    parts_->layers.resize(layerCount);
    for (std::size_t layer = 0; layer < layerCount; ++layer) {
        parts_->renderer->AddViewProp(parts_->assemblies.emplace_back());
    }
}

Canvas::~Canvas() = default;

QWidget* Canvas::widget() const {
    return parts_->widget;
}

void Canvas::setLayer(std::size_t layer, std::span<const Shapes> shapes, Point origin,
                      double opacity) {
    for (const Part& part : parts_->layers[layer]) {
        parts_->assemblies[layer]->RemovePart(part.actor);
    }
    parts_->layers[layer].clear();
    for (const Shapes& shape : shapes) {
        if (std::visit([](const auto& kind) { return isEmpty(kind); }, shape)) {
            continue;
        }
        Part part{.actor =
                      std::visit([&](const auto& kind) { return actorFor(kind, origin); }, shape)};
        if (const auto* markers = std::get_if<Markers>(&shape)) {
            part.sizing = {.diameter = markers->diameter,
                           .smallestPixels = markers->smallestPixels,
                           .largestPixels = markers->largestPixels};
        } else if (const auto* paths = std::get_if<Paths>(&shape)) {
            part.lineWidth = paths->widthPixels;
        }
        part.actor->GetProperty()->SetOpacity(opacity);
        parts_->assemblies[layer]->AddPart(part.actor);
        parts_->layers[layer].push_back(part);
    }
}

void Canvas::render(const Viewport& viewport, Point origin, const QColor& background) {
    const double ratio = parts_->widget->effectiveDevicePixelRatio();
    for (const auto& layer : parts_->layers) {
        for (const Part& part : layer) {
            part.actor->GetProperty()->SetPointSize(
                static_cast<float>(part.sizing.pixelsAt(viewport.scale) * ratio + 1));
            part.actor->GetProperty()->SetLineWidth(static_cast<float>(part.lineWidth * ratio));
        }
    }
    const Point centre{viewport.centre.x - origin.x, origin.y - viewport.centre.y};
    vtkCamera& camera = *parts_->renderer->GetActiveCamera();
    camera.SetFocalPoint(centre.x, centre.y, 0);
    // Seen from behind, the tissue is mirrored.
    camera.SetPosition(centre.x, centre.y, viewport.orientation.mirrored ? -1 : 1);
    const Point up = viewport.orientation.turnedBack({0, -1});
    camera.SetViewUp(up.x, -up.y, 0);
    camera.SetClippingRange(0.5, 1.5);
    camera.SetParallelScale(viewport.size.height() / 2 / viewport.scale);
    parts_->renderer->SetBackground(background.redF(), background.greenF(), background.blueF());
    if (parts_->widget->isValid()) {
        parts_->window->Render();
    }
}

} // namespace juxta::ui
