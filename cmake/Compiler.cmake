set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The CPU kernels are written with vector types that only these compilers have.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "Juxta needs GCC or Clang.")
endif()

# Designated initialisers leave fields at their defaults on purpose, and GCC takes the code that
# would clean up after them for a use of uninitialised memory.
set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND warnings -Wno-maybe-uninitialized)
endif()
# Nothing reads errno or traps after arithmetic, and saying so lets loops vectorise.
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:${warnings};-fno-math-errno;-fno-trapping-math>")
