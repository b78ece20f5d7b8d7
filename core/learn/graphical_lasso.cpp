#include "core/learn/graphical_lasso.h"

#include "core/learn/lanes.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace juxta {
namespace {

constexpr float tolerance = 1e-5F;
constexpr int mostSweeps = 100;

/// One problem in each lane of a vector. Each step of the descent waits for the last, so a single
/// problem leaves the processor idle.
template <typename Lanes>
class Descent {
public:
    static constexpr std::size_t lanes = cpu::lanesIn<Lanes>;

    /// Lanes that are left over repeat the last matrix.
    Descent(std::span<const float> matrices, std::size_t size, float penalty)
        : size_(size), penalty_(penalty), sample_(size * size), coefficients_(size * size),
          fitted_(size), inverseDiagonal_(size) {
        const std::size_t last = matrices.size() / sample_.size() - 1;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            for (std::size_t i = 0; i < sample_.size(); ++i) {
                sample_[i].all[lane] = matrices[std::min(lane, last) * sample_.size() + i];
            }
        }
        estimate_ = sample_;
        for (std::size_t j = 0; j < size; ++j) {
            estimate_[j * size + j].all += penalty;
            inverseDiagonal_[j].all = 1 / estimate_[j * size + j].all;
        }
    }

    void solve() {
        float change = penalty_;
        for (int sweep = 0; sweep < mostSweeps && change > tolerance; ++sweep) {
            // Early sweeps need not be solved more finely than W is known.
            const float precision = std::max(tolerance, change / 50);
            change = 0;
            for (std::size_t j = 0; j < size_; ++j) {
                change = std::max(change, updateColumn(j, precision));
            }
        }
    }

    void writePrecision(std::span<float> matrices) const {
        for (std::size_t j = 0; j < size_; ++j) {
            Lanes residual = estimate_[j * size_ + j].all;
            for (std::size_t at = j * size_; at < (j + 1) * size_; ++at) {
                residual -= coefficients_[at].all * estimate_[at].all;
            }
            for (std::size_t k = 0; k < size_; ++k) {
                const Lanes entry =
                    k == j ? 1 / residual : -coefficients_[j * size_ + k].all / residual;
                for (std::size_t lane = 0; lane < matrices.size() / sample_.size(); ++lane) {
                    matrices[lane * sample_.size() + j * size_ + k] = entry[lane];
                }
            }
        }
    }

private:
    struct alignas(sizeof(Lanes)) Entry {
        Lanes all{};
    };

    static Lanes larger(Lanes a, Lanes b) { return a > b ? a : b; }
    static Lanes magnitude(Lanes values) { return larger(values, -values); }
    static float largestIn(Lanes values) {
        return std::ranges::max(std::bit_cast<std::array<float, lanes>>(values));
    }
    static bool isZero(Lanes values) {
        std::uint64_t bits = 0;
        for (const auto part : std::bit_cast<std::array<std::uint64_t, lanes / 2>>(values)) {
            bits |= part;
        }
        return bits == 0;
    }

    void addRow(std::size_t row, Lanes factor) {
        if (isZero(factor)) {
            return;
        }
        const Entry* source = &estimate_[row * size_];
#pragma GCC unroll 4
        for (Entry& sum : fitted_) {
            sum.all += factor * (source++)->all;
        }
    }

    /// Solves the lasso of one column to `precision`, and returns the largest change in W.
    float updateColumn(std::size_t j, float precision) {
        Entry* beta = &coefficients_[j * size_];
        std::ranges::fill(fitted_, Entry());
        for (std::size_t k = 0; k < size_; ++k) {
            addRow(k, beta[k].all);
        }
        const Lanes bound = Lanes{} + penalty_;
        for (int pass = 0; pass < mostSweeps; ++pass) {
            Lanes moved{};
            for (std::size_t k = 0; k < size_; ++k) {
                if (k == j) {
                    continue;
                }
                const Lanes pull = sample_[j * size_ + k].all - fitted_[k].all +
                                   estimate_[k * size_ + k].all * beta[k].all;
                const Lanes next =
                    (pull + larger(-larger(pull, -bound), -bound)) * inverseDiagonal_[k].all;
                addRow(k, next - beta[k].all);
                moved = larger(moved, magnitude(next - beta[k].all));
                beta[k].all = next;
            }
            if (largestIn(moved) <= precision) {
                break;
            }
        }
        Lanes change{};
        for (std::size_t k = 0; k < size_; ++k) {
            if (k != j) {
                change = larger(change, magnitude(estimate_[j * size_ + k].all - fitted_[k].all));
                estimate_[j * size_ + k] = estimate_[k * size_ + j] = fitted_[k];
            }
        }
        return largestIn(change);
    }

    std::size_t size_;
    float penalty_;
    std::vector<Entry> sample_;
    std::vector<Entry> estimate_;     ///< W, which converges to the inverse of Theta
    std::vector<Entry> coefficients_; ///< Row j: the lasso of variable j on the others
    std::vector<Entry> fitted_;       ///< W times the current row of coefficients
    std::vector<Entry> inverseDiagonal_;
};

} // namespace

void graphicalLasso(std::span<float> matrices, std::size_t size, float penalty) {
    cpu::withLanes(lassosAtOnce, [&]<typename Lanes>() {
        const std::size_t step = Descent<Lanes>::lanes * size * size;
        for (std::size_t at = 0; at < matrices.size(); at += step) {
            const auto some = matrices.subspan(at, std::min(step, matrices.size() - at));
            Descent<Lanes> descent(some, size, penalty);
            descent.solve();
            descent.writePrecision(some);
        }
    });
}

} // namespace juxta
