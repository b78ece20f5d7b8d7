#include "ui/panels/comparison_page.h"

#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>

namespace juxta::ui {

QString noticeText(const std::vector<std::string>& notices) {
    constexpr std::size_t most = 3;
    QStringList texts;
    std::ranges::transform(std::span(notices).first(std::min(most, notices.size())),
                           std::back_inserter(texts), qs);
    if (notices.size() > most) {
        texts << QObject::tr("And %1 more.").arg(notices.size() - most);
    }
    return texts.join(' ');
}

ComparisonPage::ComparisonPage(Workspace& workspace, const QString& name, const QString& purpose)
    : workspace_(&workspace), controls_(new QVBoxLayout), compare_(new QPushButton(tr("Compare"))),
      purpose_(mutedLabel(purpose)), outdated_(headingLabel()) {
    setObjectName(name);
    compare_->setObjectName(name + "-compare");
    compare_->setProperty("role", "primary");
    outdated_->setObjectName(name + "-outdated");
    purpose_->setAlignment(Qt::AlignTop);
    purpose_->setMargin(6);
    controls_->setContentsMargins(6, 6, 6, 0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(controls_);
    layout->addWidget(outdated_);
    layout->addWidget(purpose_, 1);
    outdated_->setIndent(6);
    keepFresh(workspace, this, [this] { refresh(); });
}

void ComparisonPage::offerComparison(bool comparable) {
    comparable_ = comparable;
    refresh();
}

void ComparisonPage::refresh() {
    compare_->setEnabled(comparable_ && !workspace_->jobs().busy() && !workspace_->state().trial);
    if (result_ != nullptr && cells_.key.expired()) {
        delete std::exchange(result_, nullptr);
        cells_ = {};
    }
    const bool shown = result_ != nullptr && cells_.inUse(*workspace_);
    if (result_ != nullptr) {
        result_->setVisible(shown);
    }
    purpose_->setHidden(shown);
    outdated_->setText(cells_.whyOutdated(*workspace_));
    outdated_->setHidden(outdated_->text().isEmpty());
}

ResultPane& ComparisonPage::newResult(const ComparedCells& cells, const QString& heading,
                                      const std::vector<std::string>& notices) {
    delete result_;
    result_ = new QWidget;
    cells_ = cells;
    QLabel* title = headingLabel(heading);
    title->setObjectName(objectName() + "-heading");
    QLabel* notes = plainLabel(noticeText(notices));
    notes->setObjectName(objectName() + "-notices");
    notes->setToolTip(plainToolTip(qs(std::accumulate(
        notices.begin(), notices.end(), std::string(),
        [](const std::string& all, const std::string& notice) { return all + notice + " "; }))));
    auto* pane = new ResultPane(*workspace_, objectName() + "-result");
    auto* parts = new QVBoxLayout(result_);
    parts->setContentsMargins(0, 4, 0, 0);
    parts->setSpacing(2);
    for (QLabel* label : {title, notes}) {
        label->setContentsMargins(6, 0, 6, 0);
        parts->addWidget(label);
    }
    notes->setHidden(notices.empty());
    parts->addWidget(pane, 1);
    qobject_cast<QBoxLayout*>(layout())->addWidget(result_, 1);
    refresh();
    return *pane;
}

QWidget* typeChooser(const QString& name, const std::vector<std::string>& types,
                     const std::function<bool(std::int32_t type)>& offered,
                     const std::function<void(std::int32_t type)>& chosen) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->addItem(QObject::tr("All cells"), noLabel);
    for (std::int32_t type = 0; std::cmp_less(type, types.size()); ++type) {
        if (offered(type)) {
            box->addItem(qs(types[type]), type);
        }
    }
    box->setToolTip(plainToolTip(
        QObject::tr("Over all cells, a gene can differ merely because the types do. Types with too "
                    "few cells are not listed.")));
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [box, chosen] { chosen(box->currentData().toInt()); });
    chosen(noLabel);
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(new QLabel(QObject::tr("Within")));
    layout->addWidget(box, 1);
    return row;
}

} // namespace juxta::ui
