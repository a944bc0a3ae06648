#!/usr/bin/env bash
# Measures an othello book, and fails if a figure misses its aim.
#
#   scripts/bench-book.sh bounds CSV         99% of values within 1.5 discs of moves,lowest,highest
#   scripts/bench-book.sh theory TSV         98% of moves<tab>value held, 0.4 discs off, 85% within one
#   scripts/bench-book.sh moves GAMES [N]    its moves in N positions (100) lose no more than a 1 s search
#   scripts/bench-book.sh reach GAMES        70% of the games still in the book after 12 moves
#   scripts/bench-book.sh seeds              20 seeds give 10 lines by move 13
#   scripts/bench-book.sh match [GAMES]      it beats no book over 400 games at 1+0.01
#   scripts/bench-book.sh start              under 20 ms to ugiok and 100 ms to the first move
#   scripts/bench-book.sh load [POSITIONS]   5,000,000 positions load in 5 s and 400 MB
#
# BOOK names a book's file in place of the built-in one, and OCTELLO the binary if it is not on the
# PATH. NODES (100,000,000) judge `moves`. Needs jq, and for `load` cargo and GNU time.
set -euo pipefail

octello=${OCTELLO:-octello}
book=(${BOOK:+--book "$BOOK"})
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# For each game or position: its board and the book's value, which is empty outside the book.
values() {
    "$octello" book show "$@" "${book[@]}" --json | jq -r '"\(.position),\(.moves[0].score // "")"'
}

bounds() {
    tail -n +2 "$1" >"$work/bounds"
    cut -d , -f 1 "$work/bounds" >"$work/lines"
    values "$work/lines" | paste -d , "$work/bounds" - | awk -F , '
        $5 == "" { next }
        { held++ }
        $5 >= $2 - 1.5 && $5 <= $3 + 1.5 { near++; next }
        { printf "%s: %s, outside %s to %s\n", $1, $5, $2, $3 }
        END {
            printf "bounds: %d of %d held, %d within 1.5 discs\n", held, NR, near
            exit !held || near < 0.99 * held
        }'
}

# The file's values are for Black, and the book's for the side to move.
theory() {
    grep -v '^#' "$1" | tr '\t' , >"$work/theory"
    cut -d , -f 1 "$work/theory" >"$work/lines"
    values "$work/lines" | paste -d , "$work/theory" - | awk -F , '
        $4 == "" { next }
        { gap = ($3 ~ /X$/ ? $4 : -$4) - $2; gap = gap < 0 ? -gap : gap }
        { held++; sum += gap; near += gap <= 1 }
        END {
            printf "theory: %d of %d held, %.2f discs off, %.1f%% within one\n",
                held, NR, sum / held, 100 * near / held
            exit held < 0.98 * NR || sum > 0.4 * held || near < 0.85 * held
        }'
}

reach() {
    values "$1" --ply 12 | awk -F , '
        $2 != "" { held++ }
        END {
            printf "reach: %d of %d games (%.1f%%) after 12 moves\n", held, NR, 100 * held / NR
            exit held < 0.7 * NR
        }'
}

# Reads the engine's lines up to one that starts with $1, and leaves the rest of it in `reply`.
await() {
    local word
    while read -r word reply <&"${ENGINE[0]}"; do [[ $word == "$1" ]] && return; done
    return 1
}

tell() { printf '%s\n' "$@" >&"${ENGINE[1]}"; }

quit() {
    tell quit
    wait
}

# Sets `reply` to the move for the position $1 after the command $2, and `info` to the last report.
think() {
    local word
    tell uginewgame "position fen $1" "$2"
    while read -r word reply <&"${ENGINE[0]}" && [[ $word != bestmove ]]; do info=$reply; done
    reply=${reply%% *}
}

# Only where the book and a search disagree does a deep search have to judge between their moves.
moves() {
    local ply position move ours score info used=0 differ=0 gain=0
    for ply in 4 7 10 13 16; do values "$1" --ply "$ply"; done | sed -n 's/,..*//p' | sort -u |
        shuf --random-source="$1" >"$work/held"
    coproc ENGINE { "$octello" "${book[@]}"; }
    tell ugi
    while ((used < $2)) && read -r position; do
        # The book answers at once, so a search need not be waited for.
        think "$position" $'go movetime 1000\nstop'
        [[ $info == *' nodes 0 '* && $info != 'depth 0 '* ]] || continue
        used=$((used + 1)) ours=$reply
        think "$position" 'go movetime 1000 depth 99'
        [[ $reply != "$ours" ]] || continue
        differ=$((differ + 1))
        for move in "+ $ours" "- $reply"; do
            think "$position" "go nodes ${NODES:-100000000} searchmoves ${move#? }"
            score=${info#* cp }
            gain=$((gain + ${move% *}1 * ${score%% *}))
        done
    done <"$work/held"
    quit
    echo "moves: in $differ of $used positions a search differs, and loses $gain hundredths more in all"
    ((used > 0 && gain >= 0))
}

seeds() {
    local seed moves count
    for seed in {1..20}; do
        coproc ENGINE { "$octello" --seed "$seed" "${book[@]}"; }
        tell ugi
        moves=f5
        for _ in {2..13}; do
            tell "position startpos moves $moves" 'go movetime 50'
            await bestmove
            moves+=" ${reply%% *}"
        done
        quit
        echo "$moves" >>"$work/lines"
    done
    count=$(sort -u "$work/lines" | wc -l)
    echo "seeds: $count different lines"
    ((count >= 10))
}

match() {
    local common='option.Variety=50 option.MoveOverhead=5'
    # All four first moves are alike, so the engines choose the whole opening.
    echo f5 >"$work/opening"
    "$octello" match --games "$1" --tc 1+0.01 --openings "$work/opening" --out "$work/match" \
        --engine "cmd='$octello' name=book $common ${BOOK:+option.BookFile=${BOOK@Q}}" \
        --engine "cmd='$octello' name=none $common option.OwnBook=false"
    "$octello" report "$work/match" --json | jq -e '.pairings[0] | .wins > .losses' >/dev/null
}

start() {
    local began=${EPOCHREALTIME/[.,]/} ready moved
    coproc ENGINE { "$octello" "${book[@]}"; }
    tell ugi
    await ugiok
    ready=$(((${EPOCHREALTIME/[.,]/} - began) / 1000))
    tell isready 'position startpos' 'go movetime 5000'
    await bestmove
    moved=$(((${EPOCHREALTIME/[.,]/} - began) / 1000))
    quit
    echo "start: $ready ms to ugiok, $moved ms to the first move"
    ((ready < 20 && moved < 100))
}

load() {
    local format user system kilobytes status=0
    cargo run --quiet --release --example wide_book "$1" |
        "$octello" book convert /dev/stdin --to octello --output "$work/octello"
    "$octello" book convert "$work/octello" --to edax --output "$work/edax"
    for format in octello edax; do
        command time -f '%U %S %M' -o "$work/usage" "$octello" book info "$work/$format" >/dev/null
        read -r user system kilobytes <"$work/usage"
        echo "load: $format, $(wc -c <"$work/$format") bytes: $user + $system s, $kilobytes kB"
        awk "BEGIN { exit $user + $system >= 5 || $kilobytes >= 400000 }" || status=1
    done
    return "$status"
}

case "${1:-} $#" in
    "bounds 2" | "theory 2" | "reach 2") "$1" "$2" ;;
    "moves 2" | "moves 3") moves "$2" "${3:-100}" ;;
    "seeds 1" | "start 1") "$1" ;;
    "match 1" | "match 2") match "${2:-400}" ;;
    "load 1" | "load 2") load "${2:-5000000}" ;;
    *)
        sed -n '2,14s/^# \{0,1\}//p' "$0" >&2
        exit 2
        ;;
esac
