# Every crate that is meant for crates.io packages, builds from its package, and carries the licence and the README.
names='import json, sys; print(*(it["name"] for it in json.load(sys.stdin)["packages"] if it["publish"] != []))'
published=$(cargo metadata --no-deps --format-version 1 | python3 -c "$names")
read -ra crates <<<"$published"

# Always a new folder, so that no earlier package of the same version is used.
out=$(mktemp -d)
trap 'rm -r "$out"' EXIT
cargo package --locked --allow-dirty --all-features --target-dir "$out" "${crates[@]/#/--package=}"

for package in "$out"/package/*.crate; do
    for file in LICENSE README.md; do
        tar --extract --to-stdout --file "$package" "$(basename "$package" .crate)/$file" | cmp - "$file"
    done
done
