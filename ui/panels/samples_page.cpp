#include "ui/panels/samples_page.h"

#include "core/base/text.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/side_tabs.h"
#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTableWidget>

namespace juxta::ui {
namespace {

enum TableColumn : std::uint8_t { SampleColumn, CellsColumn, GroupColumn };

QString groupText(const std::string& name, std::size_t samples) {
    return QStringLiteral("%1 (%2)").arg(qs(name), qs(counted(samples, "sample")));
}

} // namespace

SamplesPage::SamplesPage(Workspace& workspace)
    : ComparisonPage(workspace, "samples",
                     tr("Type a group beside each sample, such as control or treated. Compare then "
                        "tests cell types, genes, contacts and signals between two groups. Each "
                        "sample counts once, so a p-value needs at least two in each group.")),
      table_(new QTableWidget(0, 3)), tested_(new QComboBox), reference_(new QComboBox) {
    setProperty(waitsToBeChosen, true);
    table_->setObjectName("sample-groups");
    table_->setHorizontalHeaderLabels({tr("Sample"), tr("Cells"), tr("Group")});
    for (const int column : {SampleColumn, GroupColumn}) {
        table_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
        table_->horizontalHeaderItem(column)->setTextAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    }
    table_->horizontalHeader()->setSectionResizeMode(CellsColumn, QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setWordWrap(false);
    table_->setTextElideMode(Qt::ElideMiddle);
    table_->setSelectionMode(QTableWidget::SingleSelection);
    // An editor that is open takes letters which are otherwise the tools' shortcuts.
    table_->setEditTriggers(QTableWidget::AllEditTriggers);
    QPushButton* loader = linkButton("load-groups", tr("Load the groups from a table…"));
    loader->setToolTip(tr("With the columns sample and group"));
    tested_->setObjectName("tested-group");
    tested_->setAccessibleName(tr("The group to compare"));
    reference_->setObjectName("reference-group");
    reference_->setAccessibleName(tr("The group to compare it with"));
    for (QComboBox* box : {tested_, reference_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setPlaceholderText(tr("Group"));
        connect(box, &QComboBox::currentIndexChanged, this, [this] {
            offerComparison(tested_->currentIndex() >= 0 && reference_->currentIndex() >= 0 &&
                            tested_->currentIndex() != reference_->currentIndex());
        });
    }
    auto* choice = new QHBoxLayout;
    choice->addWidget(tested_, 1);
    choice->addWidget(new QLabel(tr("against")));
    choice->addWidget(reference_, 1);
    choice->addWidget(compareButton());
    controls().addWidget(table_);
    controls().addWidget(loader, 0, Qt::AlignLeft);
    controls().addLayout(choice);

    connect(table_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        this->workspace()
            .groupOfSample[this->workspace().state().dataset->cells.samples.names[item->row()]] =
            item->text().simplified().toStdString();
        listGroups();
    });
    connect(loader, &QPushButton::clicked, this, [this] {
        askForFile(window(), tr("Load the samples' groups"),
                   tr("Tables (*.csv *.tsv *.txt *.parquet);;All files (*)"),
                   [this](const QString& path) { load(path); });
    });
    connect(compareButton(), &QPushButton::clicked, this, &SamplesPage::compare);
    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        if (changes.testFlag(Change::Cells)) {
            listSamples();
        }
    });
    keepFresh(workspace, loader,
              [loader, &workspace] { loader->setEnabled(!workspace.jobs().busy()); });
}

Labels SamplesPage::groups() const {
    LabelsBuilder groups;
    for (const std::string& sample : workspace().state().dataset->cells.samples.names) {
        const auto found = workspace().groupOfSample.find(sample);
        groups.add(found == workspace().groupOfSample.end() ? std::string() : found->second);
    }
    return groups.labels;
}

void SamplesPage::listSamples() {
    const Labels& samples = workspace().state().dataset->cells.samples;
    const IndexRows cells = groupByLabel(samples.codes, samples.names.size());
    const Labels given = groups();
    const int count = static_cast<int>(samples.names.size());
    const QSignalBlocker quiet(table_);
    table_->setRowCount(0);
    table_->setRowCount(count);
    for (int row = 0; row < count; ++row) {
        const QStringList texts = {qs(samples.names[row]), qs(withCommas(cells[row].size())),
                                   qs(given[row])};
        for (const int column : {SampleColumn, CellsColumn, GroupColumn}) {
            auto* item = new QTableWidgetItem(texts[column]);
            if (column != GroupColumn) {
                // So that Tab goes from one group to the next.
                item->setFlags({});
            }
            table_->setItem(row, column, item);
        }
        table_->item(row, CellsColumn)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    }
    table_->setFixedHeight(table_->horizontalHeader()->sizeHint().height() +
                           table_->verticalHeader()->defaultSectionSize() * std::min(count, 6) +
                           (count > 6 ? 10 : 0));
    listGroups();
}

void SamplesPage::listGroups() {
    QStringList names;
    std::ranges::transform(groups().names, std::back_inserter(names), qs);
    const auto refill = [&](QComboBox& box, qsizetype taken) {
        qsizetype index = names.indexOf(box.currentText());
        index = index >= 0 && index != taken ? index : static_cast<qsizetype>(taken == 0);
        box.clear();
        box.addItems(names);
        box.setCurrentIndex(index < names.size() ? static_cast<int>(index) : -1);
    };
    refill(*reference_, -1);
    refill(*tested_, reference_->currentIndex());
}

void SamplesPage::load(const QString& path) {
    workspace().startWork(
        [this, file = toPath(path), dataset = workspace().state().dataset](const Job& job) {
            return [this, dataset, read = readSampleGroups(file, dataset->cells, job)] {
                for (std::size_t sample = 0; sample < read.codes.size(); ++sample) {
                    workspace().groupOfSample[dataset->cells.samples.names[sample]] = read[sample];
                }
                listSamples();
                if (read.names.size() > 1) {
                    reference_->setCurrentText(qs(read.names[0]));
                    tested_->setCurrentText(qs(read.names[1]));
                }
            };
        });
}

void SamplesPage::compare() {
    Workspace& space = workspace();
    space.startWork([this, cells = ComparedCells::of(space), groups = groups(),
                     first = reference_->currentIndex(), second = tested_->currentIndex(),
                     graph = space.graphOptions, signalling = space.signallingOptions,
                     run = space.runOptions](const Job& job) {
        const auto result = std::make_shared<const GroupComparison>(
            compareGroups(*cells.dataset, groups, first, second, graph, signalling, run, job));
        return [this, cells, result] {
            std::vector<std::string> notices = result->notices;
            if (!result->obstacle.empty()) {
                notices.insert(notices.begin(), result->obstacle);
            }
            const QString heading =
                tr("%1 against %2")
                    .arg(groupText(result->secondName, result->samples.size() - result->firstCount),
                         groupText(result->firstName, result->firstCount));
            addGroupViews(newResult(cells, heading, notices), workspace(), result);
        };
    });
}

} // namespace juxta::ui
