# The reference vectors on other instruction sets. See docs/platforms.md.
for target in wasm32-wasip1; do
    .ci/cross "$target" build -p conformance
done
if [[ ! -d ../shared ]]; then
    echo "There is no ../shared, so there are no vectors to check."
    exit
fi
shared=$(realpath ../shared)

# Only a failure is worth the lines.
check() {
    echo "$target ${*%%/*}"
    .ci/cross "$target" run --quiet -p conformance -- --data "$shared/data" "$@" >target/vectors.log || {
        cat target/vectors.log
        exit 1
    }
}

target=wasm32-wasip1
check "$shared"/reference/*/*.jsonl.gz
