# The tests and examples that are written in C, against the release libraries.
cargo build --release --workspace
cppcheck --quiet --error-exitcode=1 --enable=warning,portability --std=c99 -Iinclude bindings/c

game=tools/sample/game
out=target/c
mkdir -p "$out"
# The sanitizers also see libquake's own allocations, so a handle that leaks fails.
flags=(-std=c99 -Wall -Wextra -pedantic -Werror -g "-fsanitize=address,undefined" -fno-sanitize-recover=all -Iinclude)
static=(target/release/libquake.a -pthread -ldl -lm)

# The wrappers misuse each call before they make it, and print the functions that stand up to that.
target/release/misuse <include/quake.h >"$out/wrappers.h"
for source in bindings/c/tests/*.c; do
    echo "$source" >&2
    gcc "${flags[@]}" -Ibindings/c/tests -include "$out/wrappers.h" "$source" "${static[@]}" -o "$out/test"
    "$out/test" "$game"
done >"$out/tested"

echo "Every exported function is called by a test, also with NULL and wrong sizes"
diff <(nm --dynamic --defined-only --format=just-symbols target/release/libquake.so | sort) <(sort -u "$out/tested")

gcc "${flags[@]}" bindings/c/examples/picture.c "${static[@]}" -o "$out/picture-static"
gcc "${flags[@]}" bindings/c/examples/picture.c -Ltarget/release -lquake -o "$out/picture-shared"
"$out/picture-static" "$game" maps/sample.bsp "$out/static.ppm"
LD_LIBRARY_PATH=target/release "$out/picture-shared" "$game" maps/sample.bsp "$out/shared.ppm"
cmp "$out/static.ppm" "$out/shared.ppm"
