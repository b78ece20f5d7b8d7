# Needs only the targets juxta_data and torch, since tests/gpu builds it without the other libraries.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(juxta_learn STATIC ${sources})
target_link_libraries(juxta_learn PUBLIC juxta_data PRIVATE torch)
target_precompile_headers(juxta_learn PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<torch/torch.h$<ANGLE-R>>")
# The vectors whose calling convention GCC warns of never cross a function call.
file(GLOB kernels CONFIGURE_DEPENDS cpu_*.cpp)
set_source_files_properties(${kernels} graphical_lasso.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-Wno-psabi;-ffp-contract=fast")

if(TARGET torch_cuda)
  target_sources(juxta_learn PRIVATE cuda_kernels.cu)
  target_compile_features(juxta_learn PRIVATE cuda_std_20)
  target_compile_options(juxta_learn PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
  target_compile_definitions(juxta_learn PUBLIC JUXTA_CUDA)
endif()
