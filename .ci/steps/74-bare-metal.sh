# The C library on a Cortex-M7 with no operating system gives x86-64's results. Prints docs/platforms.md's figures.
.ci/cross thumbv7em-none-eabihf rustc -p quake-ffi --crate-type staticlib --no-default-features --features bare-metal,full
cargo build --release --workspace

out=target/bare-metal
mkdir -p "$out"
flags=(-std=c99 -O2 -Wall -Wextra -pedantic -Werror -Iinclude)
link() {
    arm-none-eabi-gcc "${flags[@]}" -mcpu=cortex-m7 -mfloat-abi=hard --specs=rdimon.specs "$@" \
        bindings/c/bare-metal/board.c target/cross/thumbv7em-none-eabihf/release/libquake.a -Wl,--gc-sections,-z,noexecstack
}

# Four files may be named instead of the built-in level's.
files=${*:-tools/sample/game maps/sample.bsp progs/armillary.mdl sound/ambience/fire1.wav}
read -ra arguments <<<"$files"
gcc "${flags[@]}" bindings/c/bare-metal/main.c target/release/libquake.a -pthread -ldl -lm -o "$out/native"
"$out/native" "${arguments[@]}" >"$out/expected"

# The board's 16 MiB of memory start at 0x60000000.
link bindings/c/bare-metal/main.c -Wl,-Ttext-segment=0x60000000,--section-start=.vectors=0,-u,board_vectors -o "$out/firmware"
timeout 300 qemu-system-arm -machine mps2-an500 -nodefaults -display none -semihosting \
    -kernel "$out/firmware" -append "$files" >"$out/found"
diff "$out/expected" "$out/found"

# The code and constants of an empty program that keeps the functions named.
program_size() {
    link -xc - -xnone "${@/#/-Wl,-u,}" -o "$out/sized" <<<'int main(void) { return 0; }' &&
        arm-none-eabi-size "$out/sized" | awk 'NR == 2 { print $1 + $2 }'
}
empty=$(program_size)
for folder in ffi/src/*/ ffi/src; do
    mapfile -t functions < <(grep -rhoP 'extern "C" fn \Kquake_\w+' "$folder")
    size=$(program_size "${functions[@]}")
    printf '%-24s code %5d KiB\n' "$folder" $(((size - empty) / 1024))
done
