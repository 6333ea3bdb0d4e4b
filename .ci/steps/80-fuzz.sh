# Each fuzz target for a few seconds, from the generated seeds. See docs/fuzzing.md.
command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --version 0.13.2 --locked --debug --root target/tools

cd fuzz
cargo fmt --check
cargo clippy --all-targets -- -D warnings
corpus=$(mktemp -d)
trap 'rm -r "$corpus"' EXIT
cargo run --quiet --example seeds "$corpus"
for target in $(cargo fuzz list); do
    cargo fuzz run --sanitizer none --debug-assertions "$target" "$corpus/$target" -- \
        -seed=1 -max_total_time=5 -timeout=20 -malloc_limit_mb=256 -verbosity=0
done
