#pragma once

// Compiles a function for several instruction sets, of which the best is chosen at run time.
#if defined(__x86_64__) && defined(__linux__)
#define JUXTA_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define JUXTA_VECTORISED
#endif
