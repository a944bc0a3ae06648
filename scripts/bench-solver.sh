#!/usr/bin/env bash
# Times Octello beside Edax, whole processes, taking turns so that a drifting machine slows both.
#
#   scripts/bench-solver.sh EDAX PROBLEMS.obf [THREADS [ROUNDS]]
#   scripts/bench-solver.sh EDAX perft [DEPTH [ROUNDS]]
#
# EDAX is the path of its binary, with data/eval.dat beside it. OCTELLO names our binary (default
# target/release/octello) and SIMD its vector path (default auto).
set -euo pipefail
export LC_ALL=C

usage='usage: scripts/bench-solver.sh EDAX PROBLEMS.obf|perft [THREADS|DEPTH [ROUNDS]]'
edax=$(realpath "${1:?$usage}")
job=${2:?$usage}
octello=$(realpath "${OCTELLO:-target/release/octello}")
[[ $job == perft ]] || job=$(realpath "$job")
cd "$(dirname "$edax")"

seconds() {
    local began=$EPOCHREALTIME
    "$@" >/dev/null
    awk -v began="$began" -v ended="$EPOCHREALTIME" 'BEGIN { print ended - began }'
}

# Edax counts every depth on the way, so only the time on its last row is taken.
edax_perft() {
    "$edax" -n 1 -book-usage off <<<"perft $1" 2>/dev/null |
        awk -v depth="$1" '$1 == depth "," && match($0, /[0-9]+:[0-9.]+/) {
            split(substr($0, RSTART, RLENGTH), time, ":"); print 60 * time[1] + time[2]
        }'
}

for ((round = 1; round <= ${4:-3}; round++)); do
    if [[ $job == perft ]]; then
        ours=$(seconds "$octello" perft "${3:-12}" --simd "${SIMD:-auto}")
        theirs=$(edax_perft "${3:-12}")
    else
        # `set -e` does not reach into a substitution, and a wrong score must not pass unseen.
        ours=$(set -e; seconds "$octello" solve "$job" --threads "${3:-1}" --simd "${SIMD:-auto}")
        theirs=$(set -e; seconds "$edax" -solve "$job" -n "${3:-1}" -l 60 -h 22 2>/dev/null)
    fi
    echo "$ours $theirs"
done | awk '
    { printf "round %d: Octello %.2f s, Edax %.2f s, ratio %.3f\n", NR, $1, $2, $1 / $2; a += $1; b += $2 }
    END { if (NR) printf "in all: Octello %.2f s, Edax %.2f s, ratio %.3f\n", a, b, a / b }'
