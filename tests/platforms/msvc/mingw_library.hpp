// Microsoft's standard library is not to be had, so clang in MSVC mode reads MinGW's, which takes it for GCC.
#define __STRICT_ANSI__
#define __declspec __declspec
#include <_mingw.h>
#undef __forceinline
