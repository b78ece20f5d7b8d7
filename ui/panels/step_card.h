#pragma once

#include <QFrame>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace juxta::ui {

/// One step of the workflow: a heading with its state, over a body that folds away.
class StepCard : public QFrame {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Unavailable, Ready, Running, Paused, Done, OutOfDate };

    StepCard(const QString& name, const QString& title);

    /// Shown unless the step is unavailable.
    [[nodiscard]] QVBoxLayout& controls() const;
    QPushButton* addPrimaryButton(const QString& name, const QString& text);

    /// `message` says what the step does, needs or found.
    void setState(State state, const QString& message);
    void setExpanded(bool expanded);

Q_SIGNALS:
    void chosen();

private:
    QPushButton* heading_;
    QLabel* state_;
    QWidget* body_;
    QLabel* message_;
    QWidget* controls_;
};

} // namespace juxta::ui
