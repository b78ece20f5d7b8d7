# Builds the networks and their check against a PyTorch wheel, with none of Juxta's other libraries.
cmake_minimum_required(VERSION 3.28)
project(JuxtaGpuCheck LANGUAGES CXX CUDA)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
set(TORCH_FOLDER "" CACHE PATH "The folder of the Python package torch")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(${root}/cmake/Compiler.cmake)

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(CUDAToolkit REQUIRED)

# The wheel's own CMake package wants more of the CUDA toolkit than the compiler.
add_library(torch_cuda INTERFACE IMPORTED)
# No symbol refers to this library: loading it registers the GPU's operations.
target_link_libraries(torch_cuda INTERFACE
  "-Wl,--push-state,--no-as-needed,${TORCH_FOLDER}/lib/libtorch_cuda.so,--pop-state"
  ${TORCH_FOLDER}/lib/libc10_cuda.so CUDA::cudart)
add_library(torch INTERFACE IMPORTED)
target_include_directories(torch INTERFACE ${TORCH_FOLDER}/include ${TORCH_FOLDER}/include/torch/csrc/api/include)
target_link_libraries(torch INTERFACE torch_cuda ${TORCH_FOLDER}/lib/libtorch_cpu.so ${TORCH_FOLDER}/lib/libc10.so)
target_link_options(torch INTERFACE -Wl,--allow-shlib-undefined)

file(GLOB base ${root}/core/base/*.cpp ${root}/core/data/team.cpp)
add_library(juxta_data STATIC ${base})
target_include_directories(juxta_data PUBLIC ${root})
target_link_libraries(juxta_data PUBLIC OpenMP::OpenMP_CXX)

add_subdirectory(${root}/core/learn learn)
add_subdirectory(.. check)
