# Sets up a build for Windows with Debian's MinGW (g++-mingw-w64-x86-64-posix). Other scripts read this with `source`.

export CC_x86_64_pc_windows_gnu=x86_64-w64-mingw32-gcc-posix CXX_x86_64_pc_windows_gnu=x86_64-w64-mingw32-g++-posix
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=$CC_x86_64_pc_windows_gnu
# The C++ library is linked in, so that the program is one file.
export CXXSTDLIB_x86_64_pc_windows_gnu=static:-bundle=stdc++
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-Clink-arg=-static -Clink-arg=-lstdc++ -Clink-arg=-lgcc_eh -Clink-arg=-lpthread -Clink-arg=-lmingwex -Clink-arg=-lmsvcrt -Clink-arg=-lkernel32"
