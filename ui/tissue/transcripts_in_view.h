#pragma once

#include "ui/figures/transcript_sample.h"
#include "ui/state/job_runner.h"

namespace juxta::ui {

/// Keeps the sample of transcripts that the view draws. A large slide is searched on a worker.
class TranscriptsInView : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t most = 400'000;

    /// Never holds rows of other transcripts than the state's, but may lag behind the view.
    const TranscriptSample& sampleFor(const TissueState& state, const Box& visible);
    /// The next call of sampleFor() starts a search.
    void viewMoved() { moved_ = true; }
    [[nodiscard]] std::optional<std::uint32_t> near(const TissueState& state, Point point,
                                                    double reach) const;
    [[nodiscard]] bool busy() const { return jobs_.busy(); }

Q_SIGNALS:
    void sampleChanged();

private:
    std::weak_ptr<const Transcripts> transcripts_;
    std::int32_t gene_ = noLabel;
    bool moved_ = false;
    TranscriptSample sample_;
    JobRunner jobs_;
};

} // namespace juxta::ui
