#!/bin/bash
# Times the server through its pipes, and fails if a figure misses its target.
#
#   scripts/bench-protocol.sh [OCTELLO]    (default: target/release/octello)
#
# Run it on an idle machine with at least two cores. Needs Linux and bash 5.
set -euo pipefail
export LC_ALL=C

octello=${1:-target/release/octello}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
missed=0

# Seven pods on one square, holding all 50 prongs, with no win that would end the search early.
all=n.ne.e.se.s.sw.w.nw
stack="e3:1n^.ne.e.se.s.sw.w.nw:1n.ne^.e.se.s.sw.w.nw:1$all:1n.ne.e.se.s.sw.w:1ne.e.se.s.sw.w.nw"
stack+=":1n.e.se.sw.w.nw:1n.ne.e.s.w.nw,d2:2,e2:2,f2:2,c7:2,e7:2,g7:2 0/0/0/0,1/0/0/0 1 0"

# Prints a figure, given in thousandths, beside its target: NAME FIGURE UNIT max|min TARGET.
report() {
    local verdict=ok
    if [[ $4 == max && $2 -gt $(($5)) || $4 == min && $2 -lt $(($5)) ]]; then
        verdict=MISSED missed=1
    fi
    printf '%-52s %8.2f %-2s (%s %.1f) %s\n' "$1" "${2}e-3" "$3" "$4" "${5}e-3" "$verdict"
}

# Sets `now` in microseconds, without starting a process.
tick() { now=${EPOCHREALTIME/./}; }

send() { printf '%s\n' "$@" >&"${server[1]}"; }

# Reads up to the reply that starts with $1, and keeps the last node count.
await() {
    local line
    while read -r -t 30 line <&"${server[0]}"; do
        [[ $line == *error:* ]] && break
        [[ $line =~ \ nodes\ ([0-9]+) ]] && nodes=${BASH_REMATCH[1]}
        [[ $line == "$1"* ]] && return
    done
    echo "no $1: $line" >&2
    exit 1
}

# POSITION [FLAG...]
start() {
    coproc server { exec "$octello" "${@:2}"; }
    process=$!
    send "position $1" isready
    await readyok
}

finish() {
    send quit
    wait "$process"
}

# The worst of 20 tries at each: NAME VARIANT POSITION.
lateness() {
    local timed=0 stopped=0 began
    start "$3" --variant "$2"
    for _ in {1..20}; do
        tick && began=$now
        send 'go movetime 50'
        await bestmove
        tick && timed=$((now - began - 50000 > timed ? now - began - 50000 : timed))

        send 'go infinite'
        # Reading all the while, so that only the answer to `stop` is timed.
        while read -r -t 0.03 _ <&"${server[0]}"; do :; done
        tick && began=$now
        send stop
        await bestmove
        tick && stopped=$((now - began > stopped ? now - began : stopped))
    done
    finish
    report "go movetime 50, latest answer, $1" "$timed" ms max 10000
    report "stop, latest answer, $1" "$stopped" ms max 10000
}

# The median time for the server to answer a file of commands and exit: NAME FILE TARGET.
batch() {
    local began times=()
    for _ in {1..11}; do
        tick && began=$now
        "$octello" <"$2" | cat >"$scratch/replies"
        tick && times+=($((now - began)))
    done
    if grep -m 1 '^?' "$scratch/replies"; then exit 1; fi
    report "$1" "$(printf '%s\n' "${times[@]}" | sort -n | sed -n 6p)" ms max "$3"
}

# Searches with one thread and two by turns, so that a drifting machine slows both: VARIANT.
threads() {
    local counts=(0 0) kilobytes
    for _ in {1..12}; do
        for count in 1 2; do
            start 'startpos' --variant "$1" --threads "$count" --hash 256
            send 'go movetime 500'
            await bestmove
            counts[count - 1]=$((counts[count - 1] + nodes))
            kilobytes=$(awk '/^VmHWM/ { print $2 }' "/proc/$process/status")
            finish
        done
    done
    report "nodes of two threads over one, $1" $((counts[1] * 1000 / counts[0])) x min 1800
    report "peak memory with Hash 256, $1" $((kilobytes * 1000 / 1024)) MB max 356000
}

lateness othello othello startpos
lateness octi octi startpos
lateness 'a stack of seven' octi+edgeless+superprong "fen $stack"

printf 'ugi\nquit\n' >"$scratch/hello"
batch 'ugi, quit' "$scratch/hello" 20000

moves=(F5 D6 C3 D3 C4 F4 F6 F3 E6 E7 D7 G6 F8 F7 G5 H6 H4 G4 H3 H5 H7 C5 B4 B3)
colours=(B W)
for _ in {1..600}; do
    echo clear_board
    for ply in "${!moves[@]}"; do echo "play ${colours[ply % 2]} ${moves[ply]}"; done
done >"$scratch/replay"
batch '600 clear_board and 14,400 play' "$scratch/replay" 200000

threads othello
threads octi
exit "$missed"
