# Sourced by steps. Puts first on PATH the oldest Rust that Cargo.toml promises, with the libraries of other targets.
version=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
toolchain=$PWD/target/rust-$version
[[ -d $toolchain/lib/rustlib/src ]] || micromamba create --yes --quiet --prefix "$toolchain" -c conda-forge \
    "rust=$version" rust-src rust-std-aarch64-unknown-linux-gnu rust-std-wasm32-unknown-unknown

export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=$PWD/target/cross
