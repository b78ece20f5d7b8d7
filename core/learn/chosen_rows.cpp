#include "core/learn/chosen_rows.h"

#include "core/base/parallel.h"
#include "core/learn/fusing.h"

namespace juxta {
namespace {

struct FusedTaking : torch::autograd::Function<FusedTaking> {
    static Tensor forward(AutogradContext* context, const Tensor& table, const Tensor& rows) {
        Tensor out = torch::empty({rows.size(0), table.size(1)});
        parallelRanges(rows.size(0), 4 * rowsPerRange, [&](std::size_t begin, std::size_t end) {
            cpu::copyRows(tableOf(table, rows), begin, end, table.size(1), valuesOf(out));
        });
        context->save_for_backward({table, rows});
        return out;
    }

    static variable_list backward(AutogradContext* context, const variable_list& incoming) {
        const variable_list saved = context->get_saved_variables();
        return {gradientOfTable(saved[0], saved[1], incoming[0].contiguous()), {}};
    }
};

struct FusedRectifier : torch::autograd::Function<FusedRectifier> {
    /// Of base, its rows, first, second and its rows.
    static cpu::Rectified terms(const variable_list& tensors) {
        return {.first = valuesOf(tensors[2]),
                .second = tableOf(tensors[3], tensors[4]),
                .width = static_cast<std::size_t>(tensors[2].size(1))};
    }

    static Tensor forward(AutogradContext* context, const Tensor& base,
                          const OptionalTensor& baseRows, const Tensor& first,
                          const OptionalTensor& second, const OptionalTensor& secondRows) {
        const variable_list saved = {base, baseRows.value_or(Tensor()), first,
                                     second.value_or(Tensor()), secondRows.value_or(Tensor())};
        Tensor out = torch::empty_like(first);
        parallelRanges(out.size(0), 4 * rowsPerRange, [&](std::size_t begin, std::size_t end) {
            cpu::addRectified(tableOf(base, saved[1]), terms(saved), begin, end, valuesOf(out));
        });
        context->save_for_backward(saved);
        return out;
    }

    static variable_list backward(AutogradContext* context, const variable_list& incoming) {
        const variable_list saved = context->get_saved_variables();
        const Tensor ofOutput = incoming[0].contiguous();
        const Tensor ofTerms = torch::empty_like(ofOutput);
        parallelRanges(ofTerms.size(0), 4 * rowsPerRange, [&](std::size_t begin, std::size_t end) {
            cpu::rectifyBack(valuesOf(ofOutput), terms(saved), begin, end, valuesOf(ofTerms));
        });
        return {gradientOfTable(saved[0], saved[1], ofOutput),
                {},
                ofTerms,
                saved[3].defined() ? gradientOfTable(saved[3], saved[4], ofTerms) : Tensor(),
                {}};
    }
};

} // namespace

ChosenRows::ChosenRows(const Tensor& matrix, const Tensor& chosen)
    : table(matrix.defined() ? matrix.contiguous() : matrix),
      rows(chosen.defined() ? chosen.contiguous() : chosen) {
    // On other devices LibTorch checks.
    if (rows.defined() && rows.is_cpu()) {
        const std::int64_t last = table.size(0) - 1;
        std::int64_t signs = 0;
        for (const std::int64_t row : std::span(valuesOf<std::int64_t>(rows), rows.numel())) {
            signs |= row | (last - row);
        }
        TORCH_CHECK(signs >= 0, "a chosen row is not in the matrix");
    }
}

Tensor ChosenRows::taken() const {
    if (!rows.defined()) {
        return table;
    }
    return canFuse(table) ? FusedTaking::apply(table, rows) : table.index_select(0, rows);
}

Tensor addRectified(const ChosenRows& base, const Tensor& first, const ChosenRows& second) {
    const auto fits = [&](const ChosenRows& other) {
        return other.size() == first.size(0) && other.table.size(1) == first.size(1);
    };
    TORCH_CHECK(fits(base) && (!second.table.defined() || fits(second)), "terms of one size");
    if (canFuse(first)) {
        return FusedRectifier::apply(base.table, ifDefined(base.rows), first.contiguous(),
                                     ifDefined(second.table), ifDefined(second.rows));
    }
    return base.taken() + (second.table.defined() ? first + second.taken() : first).relu();
}

} // namespace juxta
