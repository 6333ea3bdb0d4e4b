# Every crate that is meant for crates.io packages, builds from its package, and carries the licence and the README.
mapfile -t crates < <(cargo metadata --no-deps --format-version 1 |
    python3 -c 'import json, sys; print(*(p["name"] for p in json.load(sys.stdin)["packages"] if p["publish"] != []), sep="\n")')
cargo package --locked --allow-dirty --all-features --target-dir target/packaging "${crates[@]/#/--package=}"

for package in target/packaging/package/*.crate; do
    for file in LICENSE README.md; do
        tar --extract --to-stdout --file "$package" "$(basename "$package" .crate)/$file" | cmp - "$file"
    done
done
