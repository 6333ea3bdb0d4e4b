# Programs that were linked against the baseline's header still work. See docs/platforms.md.

# Prints the baseline's facts that no longer hold for the header $1.
broken_by() {
    ffi/abi/describe.sh "$1" >target/abi.txt
    comm -23 <(sort ffi/abi/baseline.txt) <(sort target/abi.txt)
}

mkdir -p target
broken_by include/quake.h >target/broken.txt
if [[ -s target/broken.txt ]]; then
    echo "This change breaks programs that rely on:" && cat target/broken.txt
    echo "If that is meant, run: ffi/abi/describe.sh >ffi/abi/baseline.txt"
    exit 1
fi

# The check itself: $1 is its verdict on the header once the sed script $2 has changed it.
expect() {
    sed -E "$2" include/quake.h >target/changed.h
    broken_by target/changed.h >target/broken.txt
    verdict=$([[ -s target/broken.txt ]] && echo breaks || echo passes)
    if cmp -s include/quake.h target/changed.h || [[ $verdict != "$1" ]]; then
        echo "This should be a change that $1: $2" && exit 1
    fi
}
expect passes 's/^#define QUAKE_OK 0$/&\n#define QUAKE_NEW 1\ntypedef struct QuakeNew { int a; } QuakeNew; void quake_new(void);/'
expect passes 's/size_t reserved\[8\];/size_t added; size_t reserved[7];/'
expect breaks 's/size_t reserved\[8\];/& float added;/'
expect breaks 's/size_t reserved\[8\];/uint64_t added; size_t reserved[7];/' # Only on 32 bits.
expect breaks 's/^\} QuakeTrace;/float added; &/'
expect breaks 's/^    float fraction;/    int32_t fraction;/'
expect breaks 's/^#define QUAKE_ERROR_FORMAT 3$/#define QUAKE_ERROR_FORMAT 30/'
expect breaks 's/^typedef int32_t QuakeStatus;/typedef int64_t QuakeStatus;/'
expect breaks 's/uint32_t width, uint32_t height\)/uint32_t height, uint32_t width)/'
expect breaks '/^void quake_mixer_free/d'
