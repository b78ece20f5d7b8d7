file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(juxta-gpu-check ${sources} ../support/random_tile.cpp)
target_link_libraries(juxta-gpu-check PRIVATE juxta_learn torch)
target_precompile_headers(juxta-gpu-check PRIVATE <torch/torch.h>)
