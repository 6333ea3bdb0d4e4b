# The workspace compiles with the Rust version that Cargo.toml promises.
source .ci/cross-rust.sh
cargo check --workspace --all-features --locked
