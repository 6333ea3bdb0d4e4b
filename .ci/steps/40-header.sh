# The header is what cbindgen writes today, and is clean as C and as C++.
ffi/write-header.sh target/quake.h
diff -u include/quake.h target/quake.h

strict=(-Wall -Wextra -pedantic -Werror -fsyntax-only)
gcc -x c -std=c99 "${strict[@]}" include/quake.h
g++ -x c++ -std=c++17 "${strict[@]}" include/quake.h
