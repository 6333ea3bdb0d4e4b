# What later steps need besides Rust, gcc, Python and micromamba.
if ! command -v g++ >/dev/null || ! command -v cppcheck >/dev/null; then
    apt-get update -qq
    apt-get install -qq --no-install-recommends g++ cppcheck
fi

# Pinned, since another version may lay the header out differently.
cbindgen_version=0.29.4
if [[ $(cbindgen --version 2>/dev/null) != "cbindgen $cbindgen_version" ]]; then
    cargo install cbindgen --version "$cbindgen_version" --locked --debug --root target/tools
fi
