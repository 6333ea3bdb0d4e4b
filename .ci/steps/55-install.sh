# Installs the C library, and builds and runs programs through pkg-config, the CMake package and FetchContent.
if ! command -v cmake >/dev/null || ! command -v make >/dev/null || ! pkg-config --exists sdl2; then
    apt-get update -qq
    apt-get install -qq --no-install-recommends cmake make pkg-config libsdl2-dev
fi
cargo build --release --workspace
archive=$PWD/target/release/libquake.a

game=tools/sample/game
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
prefix=$out/prefix
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

cmake -B "$out/library" --log-level=WARNING -DQUAKE_ARCHIVE="$archive" -DCMAKE_INSTALL_LIBDIR=lib
cmake --build "$out/library"
cmake --install "$out/library" --prefix "$prefix"

echo "The shared library has a soname, and exports the header's functions and nothing else"
[[ $(readelf --dynamic "$prefix/lib/libquake.so") == *"soname: [libquake.so."[0-9]* ]]
functions=$(sed -nE 's/^[a-zA-Z][^(]*\b(quake_\w+)\(.*/\1/p' include/quake.h | sort)
diff <(echo "$functions") <(nm --dynamic --defined-only --format=just-symbols "$prefix/lib/libquake.so" | sort)

echo "quake::Free in quake.hpp frees every handle"
diff <(grep '_free$' <<<"$functions") <(grep -oE 'quake_\w+_free\b' include/quake.hpp | sort)

echo "Through pkg-config"
warnings="-Wall -Wextra -pedantic -Werror"
read -ra flags <<<"$warnings -Wl,-rpath,$prefix/lib $(pkg-config --cflags --libs libquake)"
read -ra sdl <<<"$(pkg-config --cflags --libs sdl2)"
gcc -std=c99 bindings/c/examples/picture.c "${flags[@]}" -o "$out/picture"
gcc -std=c99 bindings/c/examples/walk.c "${flags[@]}" "${sdl[@]}" -o "$out/walk"
g++ -std=c++17 -fsanitize=address,undefined -fno-sanitize-recover=all bindings/cpp/test.cpp "${flags[@]}" -o "$out/test"
"$out/picture" "$game" maps/sample.bsp "$out/expected.ppm"
"$out/walk" --frames 120
"$out/test" "$game"

# Builds the project in bindings into the folder $1, with the options that follow, and runs its programs.
check_project() {
    cmake -S bindings -B "$@" --log-level=WARNING -DCMAKE_C_FLAGS="$warnings" -DCMAKE_CXX_FLAGS="$warnings"
    cmake --build "$1"
    "$1/picture" "$game" maps/sample.bsp "$1/picture.ppm"
    cmp "$out/expected.ppm" "$1/picture.ppm"
    "$1/walk" --frames 10
    "$1/cpp_test" "$game"
}

echo "Through the CMake package"
check_project "$out/package" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_REQUIRE_FIND_PACKAGE_libquake=ON

echo "Through FetchContent"
check_project "$out/source" -DFETCHCONTENT_TRY_FIND_PACKAGE_MODE=NEVER -DQUAKE_ARCHIVE="$archive"
