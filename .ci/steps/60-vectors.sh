# Every reference vector through Rust and C, at every SIMD level that this CPU has.
if [[ ! -d ../shared ]]; then
    echo "There is no ../shared, so there are no vectors to check."
    exit
fi
cargo build --release --workspace
reference=../shared/reference

# Only a failure is worth the lines.
check() {
    target/release/conformance --abi "$abi" --simd "$level" "$@" >target/vectors.log || {
        cat target/vectors.log
        exit 1
    }
}

# The QUAKE_SIMD_* values count these from 1.
levels=(baseline avx2 avx512)
best=$(python3 -c 'import ctypes; print(ctypes.CDLL("target/release/libquake.so").quake_simd_best())')

for level in "${levels[@]:0:best}"; do
    for abi in rust c; do
        echo "$level, through $abi"
        check "$reference"/*/*.jsonl.gz
        check --batch "$reference"/{collision,quake2}/*trace-*.jsonl.gz
        for threads in 2 3 8; do
            check --threads "$threads" "$reference"/frames/*.jsonl.gz
        done
    done
done

target/release/quaketool check ../shared/data
