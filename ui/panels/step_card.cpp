#include "ui/panels/step_card.h"

#include "ui/panels/widgets.h"

#include <QBoxLayout>
#include <QPushButton>
#include <array>

namespace juxta::ui {

StepCard::StepCard(const QString& name, const QString& title)
    : heading_(new QPushButton(" " + title)), state_(mutedLabel()), body_(new QWidget),
      message_(mutedLabel()), controls_(new QWidget) {
    setProperty("role", "card");
    heading_->setObjectName(name);
    heading_->setProperty("role", "heading");
    heading_->setCursor(Qt::PointingHandCursor);
    state_->setObjectName(name + "-state");
    state_->setWordWrap(false);
    auto* headingLayout = new QHBoxLayout(heading_);
    headingLayout->setContentsMargins(0, 0, 10, 0);
    headingLayout->addWidget(state_, 0, Qt::AlignRight);
    connect(heading_, &QPushButton::clicked, this, &StepCard::chosen);

    (new QVBoxLayout(controls_))->setContentsMargins({});
    auto* bodyLayout = new QVBoxLayout(body_);
    bodyLayout->setContentsMargins(10, 0, 10, 8);
    bodyLayout->addWidget(message_);
    bodyLayout->addWidget(controls_);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(heading_);
    layout->addWidget(body_);
}

QVBoxLayout& StepCard::controls() const {
    return *qobject_cast<QVBoxLayout*>(controls_->layout());
}

QPushButton* StepCard::addPrimaryButton(const QString& name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setProperty("role", "primary");
    // A job disables it, which would pass the focus on to a setting, and the next key into that.
    button->setFocusPolicy(Qt::TabFocus);
    controls_->layout()->addWidget(button);
    return button;
}

void StepCard::setState(State state, const QString& message) {
    // In the order of State.
    const std::array words = {QString(),    QString(),  tr("Running"),
                              tr("Paused"), tr("Done"), tr("Out of date")};
    const std::array icons = {"step-unavailable", "step-ready", "step-running",
                              "step-paused",      "step-done",  "step-stale"};
    state_->setText(words[static_cast<int>(state)]);
    heading_->setIcon(icon(icons[static_cast<int>(state)]));
    message_->setText(message);
    controls_->setVisible(state != State::Unavailable);
}

void StepCard::setExpanded(bool expanded) {
    body_->setVisible(expanded);
}

} // namespace juxta::ui
