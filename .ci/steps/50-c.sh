# The tests and examples that are written in C, against the release libraries.
cargo build --release --workspace
cppcheck --quiet --error-exitcode=1 --enable=warning,portability --std=c99 -Iinclude bindings/c

game=tools/sample/game
out=target/c
mkdir -p "$out"
# The sanitizers also see libquake's own allocations, so a handle that leaks fails.
flags=(-std=c99 -Wall -Wextra -pedantic -Werror -g "-fsanitize=address,undefined" -fno-sanitize-recover=all -Iinclude)
static=(target/release/libquake.a -pthread -ldl -lm)

for source in bindings/c/tests/*.c; do
    echo "$source"
    gcc "${flags[@]}" "$source" "${static[@]}" -o "$out/test"
    "$out/test" "$game"
done

gcc "${flags[@]}" bindings/c/examples/picture.c "${static[@]}" -o "$out/picture-static"
gcc "${flags[@]}" bindings/c/examples/picture.c -Ltarget/release -lquake -o "$out/picture-shared"
"$out/picture-static" "$game" maps/sample.bsp "$out/static.ppm"
LD_LIBRARY_PATH=target/release "$out/picture-shared" "$game" maps/sample.bsp "$out/shared.ppm"
cmp "$out/static.ppm" "$out/shared.ppm"
