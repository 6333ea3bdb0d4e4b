# Each library crate builds alone, so that no other's features are unified with its own, and leaves out `std`.

# Two panic handlers are an error, so this fails if anything that the library depends on brings in `std`.
check_free_of_std() {
    echo '#![no_std] extern crate library; #[panic_handler] fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }' |
        rustc - --crate-type lib --emit metadata --out-dir target/no-std \
            -L dependency=target/debug/deps --extern "library=target/debug/lib$1.rlib"
}

for crate in quake-{math,simd,formats,collision,pmove,mixer,renderer-soft}; do
    cargo build -p "$crate" --no-default-features
    check_free_of_std "${crate//-/_}"
done
cargo rustc -p quake-ffi --no-default-features --features full --crate-type lib
check_free_of_std quake

# The C ABI compiles with any one subsystem.
for feature in formats collision pmove mixer renderer quake2; do
    cargo clippy -p quake-ffi --no-default-features --features "std,$feature" -- -D warnings
done

# The host's allocator and panic handler are compiled only without `std`.
cargo clippy -p quake-ffi --no-default-features --features bare-metal,full -- -D warnings -C panic=abort
