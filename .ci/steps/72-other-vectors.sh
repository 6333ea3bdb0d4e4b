# The reference vectors on wasm's SIMD128 and on NEON. See docs/platforms.md.
wasm=wasm32-wasip1 arm=aarch64-unknown-linux-gnu
.ci/cross "$wasm" build -p conformance
.ci/cross "$arm" build -p conformance
if [[ ! -d ../shared ]]; then
    echo "There is no ../shared, so there are no vectors to check."
    exit
fi
shared=$(realpath ../shared)
reference=$shared/reference

# Checks the files named on stdin on the target $1, on every core. The other arguments are options.
check() {
    echo "$*"
    xargs --delimiter='\n' --max-args=6 --max-procs="$(nproc)" \
        .ci/cross "$1" run --quiet -p conformance -- --data "$shared/data" "${@:2}" >/dev/null
}

find "$reference" -name '*.jsonl.gz' | check "$wasm"
# Emulation is too slow for the larger views of the three long recordings.
find "$reference" -name '*.jsonl.gz' ! -name 'play-*' | check "$arm"
find "$reference" -name 'play-*.jsonl.gz' | check "$arm" --view 0
for target in "$wasm" "$arm"; do
    find "$reference" -name '*trace-*.jsonl.gz' | check "$target" --batch --abi c
done
