# The C example and tests on 32-bit x86, where `double` aligns differently, and the installed library for Windows.
for target in i686-unknown-linux-gnu x86_64-pc-windows-gnu; do
    .ci/cross "$target" rustc -p quake-ffi --crate-type staticlib
done
cargo build --release --workspace

game=tools/sample/game
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
flags=(-std=c99 -Wall -Wextra -pedantic -Werror)
gcc "${flags[@]}" -Iinclude bindings/c/examples/picture.c target/release/libquake.a -pthread -ldl -lm -o "$out/picture"
"$out/picture" "$game" maps/sample.bsp "$out/expected.ppm"

# Builds the source $1 and runs it with the arguments that follow. The tests compare floats, which x87 would widen.
run_i686() {
    echo "i686: $1"
    i686-linux-gnu-gcc "${flags[@]}" -msse2 -mfpmath=sse -Iinclude "$1" \
        target/cross/i686-unknown-linux-gnu/release/libquake.a -pthread -ldl -lm -o "$out/i686"
    /usr/i686-linux-gnu/lib/ld-linux.so.2 --library-path /usr/i686-linux-gnu/lib "$out/i686" "${@:2}"
}
for source in bindings/c/tests/*.c; do
    run_i686 "$source" "$game"
done
run_i686 bindings/c/examples/picture.c "$game" maps/sample.bsp "$out/i686.ppm"
cmp "$out/expected.ppm" "$out/i686.ppm"

echo "Windows: the DLL exports the header's functions and nothing else, and the example links with both libraries"
cmake -B "$out/windows" --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -DCMAKE_INSTALL_PREFIX="$out" -DQUAKE_ARCHIVE="$PWD/target/cross/x86_64-pc-windows-gnu/release/libquake.a"
cmake --build "$out/windows" --target install >/dev/null
diff <(nm --dynamic --defined-only --format=just-symbols target/release/libquake.so | sort) \
    <(x86_64-w64-mingw32-objdump -p "$out/bin/libquake.dll" | sed -nE 's/^\s+\[ *[0-9]+\] (\S+)$/\1/p' | sort)
for static in "" --static; do
    read -ra link <<<"$static $(PKG_CONFIG_PATH=$out/lib/pkgconfig pkg-config $static --cflags --libs libquake)"
    x86_64-w64-mingw32-gcc "${flags[@]}" bindings/c/examples/picture.c "${link[@]}" -o "$out/picture$static.exe"
done
