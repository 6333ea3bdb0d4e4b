# The workspace compiles with the Rust version that Cargo.toml promises.
version=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
toolchain=$PWD/target/rust-$version
[[ -x $toolchain/bin/cargo ]] || micromamba create --yes --quiet --prefix "$toolchain" -c conda-forge "rust=$version"

PATH="$toolchain/bin:$PATH" cargo check --workspace --all-features --locked --target-dir "$toolchain/target"
