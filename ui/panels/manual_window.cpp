#include "ui/panels/manual_window.h"

#include <QBoxLayout>
#include <QDialog>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace juxta::ui {
namespace {

constexpr int textWidth = 760;

/// As Markdown's links name a heading.
QString anchorOf(const QString& heading) {
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

class ManualPage : public QTextBrowser {
public:
    ManualPage() {
        setOpenLinks(false);
        setFrameShape(QFrame::NoFrame);
        document()->setDocumentMargin(24);
    }

    void read(const QString& name) {
        QFile file(":/docs/" + name);
        setMarkdown(file.open(QFile::ReadOnly) ? file.readAll() : "");
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            typeset(block);
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setCellPadding(5);
                format.setBorderBrush(palette().mid());
                table->setFormat(format);
            }
        }
    }

    void showHeading(const QString& anchor) {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor) {
                moveCursor(QTextCursor::End); // So that the heading comes to rest at the top
                setTextCursor(QTextCursor(block));
                return;
            }
        }
    }

protected:
    QVariant loadResource(int /*type*/, const QUrl& name) override {
        QImage picture =
            QImage(":/docs/" + name.path())
                .scaledToWidth(qRound(textWidth * devicePixelRatio()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

private:
    static void typeset(const QTextBlock& block) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() > 0) {
            format.setTopMargin(20);
            format.setBottomMargin(8);
        }
        format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
        cursor.setBlockFormat(format);
    }
};

class ManualWindow : public QDialog {
public:
    explicit ManualWindow(QWidget* parent) : QDialog(parent) {
        setObjectName("manual");
        setWindowTitle(tr("Juxta manual"));
        resize(textWidth + 290, 700);
        for (const auto& [file, title] : {std::pair{"tutorial.md", tr("Tutorial")},
                                          {"window.md", tr("Using the window")},
                                          {"formats.md", tr("Formats")},
                                          {"methods.md", tr("Methods")},
                                          {"performance.md", tr("Performance")},
                                          {"commands.md", tr("Commands")},
                                          {"clusters.md", tr("GPUs and clusters")},
                                          {"install.md", tr("Installing")},
                                          {"architecture.md", tr("Architecture")}}) {
            files_ << file;
            contents_->addItem(title);
        }
        contents_->setFrameShape(QFrame::NoFrame);
        contents_->setSpacing(2);
        auto* search = new QLineEdit;
        search->setPlaceholderText(tr("Find in the manual"));
        connect(search, &QLineEdit::returnPressed, this,
                [this, search] { findNext(search->text()); });
        connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, search,
                qOverload<>(&QWidget::setFocus));
        connect(contents_, &QListWidget::currentRowChanged, this,
                [this](int row) { page_->read(files_.value(row)); });
        connect(page_, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);

        auto* side = new QWidget;
        side->setFixedWidth(210);
        auto* column = new QVBoxLayout(side);
        column->addWidget(search);
        column->addWidget(contents_);
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(side);
        layout->addWidget(page_);
    }

    void follow(const QUrl& link) {
        if (const auto row = static_cast<int>(files_.indexOf(link.path())); row >= 0) {
            contents_->setCurrentRow(row);
        }
        page_->showHeading(link.fragment());
    }

private:
    /// Goes on through the other pages, and back to the place where it began.
    void findNext(const QString& text) {
        for (int tried = 0; tried < files_.size() && !text.isEmpty() && !page_->find(text);
             ++tried) {
            contents_->setCurrentRow((contents_->currentRow() + 1) % contents_->count());
            page_->moveCursor(QTextCursor::Start);
            if (tried + 1 == files_.size()) {
                page_->find(text);
            }
        }
    }

    QStringList files_;
    QListWidget* contents_ = new QListWidget;
    ManualPage* page_ = new ManualPage;
};

} // namespace

void showManual(QWidget* window, const QString& page) {
    auto* manual = dynamic_cast<ManualWindow*>(window->findChild<QDialog*>("manual"));
    manual = manual != nullptr ? manual : new ManualWindow(window);
    manual->show();
    manual->raise();
    manual->follow(page);
}

} // namespace juxta::ui
