#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace juxta {

/// Dense and row-major.
struct Matrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<float> values;

    Matrix() = default;
    Matrix(std::size_t rowCount, std::size_t columnCount)
        : rows(rowCount), columns(columnCount), values(rowCount * columnCount) {}

    std::span<float> operator[](std::size_t row) {
        return std::span(values).subspan(row * columns, columns);
    }
    std::span<const float> operator[](std::size_t row) const {
        return std::span(values).subspan(row * columns, columns);
    }
};

inline float dot(std::span<const float> a, std::span<const float> b) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += a[i] * b[i];
    }
    return sum;
}

} // namespace juxta
