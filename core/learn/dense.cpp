#include "core/learn/dense.h"

#include "core/base/parallel.h"
#include "core/learn/fusing.h"

namespace juxta {
namespace {

Tensor product(const Tensor& left, const Tensor& right, const Tensor& bias) {
    const std::size_t inner = right.size(0);
    const std::size_t columns = right.size(1);
    Tensor out = torch::empty({left.size(0), right.size(1)});
    parallelRanges(left.size(0), rowsPerRange, [&](std::size_t begin, std::size_t end) {
        cpu::multiply({.rows = end - begin,
                       .inner = inner,
                       .columns = columns,
                       .left = valuesOf(left) + begin * inner,
                       .leftRowStep = inner,
                       .leftInnerStep = 1,
                       .right = valuesOf(right),
                       .start = valuesOf(bias),
                       .startRowStep = 0,
                       .out = valuesOf(out) + begin * columns});
    });
    return out;
}

/// The gradient of the transposed weights, and below it a row with that of the bias.
Tensor parameterGradients(const Tensor& input, const Tensor& ofOutput, bool withBias) {
    constexpr std::size_t mostParts = 32;
    constexpr std::size_t rowsInCache = 64;
    const std::size_t count = input.size(0);
    const std::size_t inputs = input.size(1);
    const std::size_t outputs = ofOutput.size(1);
    const std::size_t rowsPerPart = std::max(2 * rowsPerRange, count / mostParts + 1);
    const std::int64_t partSize = (inputs + 1) * outputs;
    const Tensor parts =
        torch::zeros({static_cast<std::int64_t>(count / rowsPerPart + 1), partSize});
    parallelRanges(count, rowsPerPart, [&](std::size_t begin, std::size_t end) {
        float* part = valuesOf(parts) + begin / rowsPerPart * partSize;
        for (std::size_t row = begin; row < end; row += rowsInCache) {
            const auto add = [&](const float* left, std::size_t width, std::size_t step,
                                 float* to) {
                cpu::multiply({.rows = width,
                               .inner = std::min(rowsInCache, end - row),
                               .columns = outputs,
                               .left = left,
                               .leftRowStep = 1,
                               .leftInnerStep = step,
                               .right = valuesOf(ofOutput) + row * outputs,
                               .start = to,
                               .startRowStep = outputs,
                               .out = to});
            };
            add(valuesOf(input) + row * inputs, inputs, inputs, part);
            if (withBias) {
                const float one = 1;
                add(&one, 1, 0, part + inputs * outputs);
            }
        }
    });
    return sumInOrder(parts).view({-1, ofOutput.size(1)});
}

struct FusedDense : torch::autograd::Function<FusedDense> {
    static Tensor forward(AutogradContext* context, const Tensor& input, const Tensor& weight,
                          const OptionalTensor& bias) {
        context->save_for_backward({input, weight, bias.value_or(Tensor())});
        return product(input, weight.t().contiguous(), bias.value_or(Tensor()));
    }

    static variable_list backward(AutogradContext* context, const variable_list& incoming) {
        const variable_list saved = context->get_saved_variables();
        const Tensor& weight = saved[1];
        const bool withBias = saved[2].defined();
        const Tensor ofOutput = incoming[0].contiguous();
        Tensor ofInput;
        if (context->needs_input_grad(0)) {
            ofInput = canFuse(weight) ? product(ofOutput, weight, {}) : ofOutput.mm(weight);
        }
        const Tensor both = parameterGradients(saved[0], ofOutput, withBias);
        return {ofInput, both.narrow(0, 0, weight.size(1)).t(), withBias ? both[-1] : Tensor()};
    }
};

} // namespace

Tensor dense(const Tensor& input, const Tensor& weight, const Tensor& bias) {
    const bool fits = input.dim() == 2 && input.size(1) == weight.size(1);
    return fits && canFuse(weight.t())
               ? FusedDense::apply(input.contiguous(), weight.contiguous(), ifDefined(bias))
               : torch::linear(input, weight, bias);
}

Tensor transposedProduct(const Tensor& a, const Tensor& b) {
    return canFuse(b)
               ? parameterGradients(a.contiguous(), b.contiguous(), false).narrow(0, 0, a.size(1))
               : a.t().mm(b);
}

DenseImpl::DenseImpl(const torch::nn::LinearOptions& options) {
    const torch::nn::Linear initial(options);
    weight = register_parameter("weight", initial->weight);
    if (options.bias()) {
        bias = register_parameter("bias", initial->bias);
    }
}

} // namespace juxta
