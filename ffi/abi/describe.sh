#!/usr/bin/env bash
# Prints what a compiled program relies on in include/quake.h, or in the header named, as one fact a line: constants,
# signatures, and each struct's fields and layout on x86-64 and on i686. Needs gcc for x86. See docs/platforms.md.
set -euo pipefail
export LC_ALL=C
header=${1:-$(dirname "$0")/../../include/quake.h}
compile=(gcc -xc -ffreestanding -include "$header")

# The header's statements, one a line.
statements=$(grep -v '^#include' "$header" | gcc -xc -E -P - | tr -s ' \n' ' ' | sed -E 's/([;{]) ?/\1\n/g' | sed 's/^ //')

# Each struct's facts, for the compiler options given. The compiler writes the numbers into its assembly.
layouts() {
    awk '
        function fact(text, number) { printf "__asm__(\"#fact %s: %s\\t%%c0\" :: \"i\"(%s));\n", type, text, number }
        BEGIN { print "void facts(void) {" }
        /{$/ { type = $3; fact("size", "sizeof(" type ")"); fact("alignment", "_Alignof(" type ")"); next }
        /^}/ { type = "" }
        # New fields may take the place of the reserved room.
        type && !/ reserved\[/ {
            field = $0; sub(/[[;)].*/, "", field); sub(/.*[ *]/, "", field); sub(/;$/, "")
            fact($0 " at", "offsetof(" type ", " field ")")
        }
        END { print "}" }
    ' <<<"$statements" | "${compile[@]}" "$@" -S -o - - | sed -n 's/^\s*#fact //p'
}

wide=$(layouts -m64)
narrow=$(layouts -m32)
"${compile[@]}" -E -dM /dev/null | grep '^#define QUAKE_\w* .' | sort
sed '/{$/,/^}/d' <<<"$statements" | grep . | sort
paste <(echo "$wide") <(cut -f2 <<<"$narrow") | tr '\t' ' '
