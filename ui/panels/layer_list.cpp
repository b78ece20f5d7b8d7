#include "ui/panels/layer_list.h"

#include "ui/figures/layers.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QSlider>

namespace juxta::ui {
namespace {

QWidget* rowFor(Workspace& workspace, const LayerInfo& info) {
    auto* box = new QCheckBox(info.label);
    auto* opacity = new QSlider(Qt::Horizontal);
    opacity->setObjectName(QString("opacity-") + info.key);
    opacity->setAccessibleName(QWidget::tr("Opacity of %1").arg(info.label));
    opacity->setToolTip(QWidget::tr("Opacity"));
    opacity->setRange(5, 100);
    opacity->setFixedSize(72, box->sizeHint().height());
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(box, 1);
    layout->addWidget(opacity);
    QObject::connect(box, &QCheckBox::clicked, &workspace,
                     [&](bool on) { workspace.setLayerVisible(info.layer, on); });
    QObject::connect(opacity, &QSlider::valueChanged, &workspace, [&](int percent) {
        Display display = workspace.state().display;
        display.opacities[info.key] = percent;
        workspace.setDisplay(display);
    });
    QObject::connect(&workspace, &Workspace::changed, row, [&, row, box, opacity] {
        const TissueState& state = workspace.state();
        row->setVisible(info.available(state));
        box->setChecked(info.shown(state));
        const QSignalBlocker quiet(opacity);
        opacity->setValue(state.display.opacities.contains(info.key)
                              ? state.display.opacities.at(info.key)
                              : 100);
        opacity->setVisible(info.shown(state));
    });
    return row;
}

/// Only the settings that bear on what is shown.
QWidget* formFor(Workspace& workspace, bool ofImage) {
    const auto edited = std::make_shared<Display>();
    Settings settings = settingsOf(*edited);
    std::erase_if(settings, [&](const Setting& setting) {
        return setting.label.starts_with("Image") != ofImage;
    });
    auto* form = new SettingsForm(settings);
    QObject::connect(form, &SettingsForm::edited, &workspace,
                     [&workspace, edited] { workspace.setDisplay(*edited); });
    QObject::connect(&workspace, &Workspace::changed, form,
                     [&workspace, form, edited, ofImage](Changes changes) {
                         const TissueState& state = workspace.state();
                         *edited = state.display;
                         if (changes.testFlag(Change::Tissue)) {
                             form->reload();
                         }
                         form->setVisible(ofImage ? infoOf(Layer::Image).shown(state)
                                                  : state.colourBy == ColourBy::Gene);
                     });
    return form;
}

} // namespace

QWidget* layerList(Workspace& workspace) {
    auto* list = new QWidget;
    auto* layout = new QVBoxLayout(list);
    layout->setContentsMargins(10, 6, 10, 0);
    layout->setSpacing(3);
    layout->addWidget(headingLabel(QWidget::tr("Layers")));
    for (const LayerInfo& info : allLayers()) {
        if (!info.label.isEmpty()) {
            layout->insertWidget(1, rowFor(workspace, info)); // The topmost layer first
        }
    }
    layout->addSpacing(4);
    layout->addWidget(formFor(workspace, true));
    layout->addWidget(formFor(workspace, false));
    return list;
}

} // namespace juxta::ui
