#!/usr/bin/env bash
# Grows the built-in othello book. Stop it at any time, and run it again to go on.
#
#   scripts/grow-book.sh WTHOR [POSITIONS [NODES]]
#
# WTHOR is a folder with the files WTH_2005.wtb to WTH_2023.wtb of the Fédération Française
# d'Othello. They only say where people play: every value is from a search. The best lines of the
# POSITIONS most played end in a search of NODES each. Three times as many positions get a quarter
# of that, and the first 32 get more nodes and longer lines. BOOK names another file to grow, and
# OCTELLO the binary.
set -euo pipefail

wthor=${1:?give the folder of the WTHOR files}
octello=${OCTELLO:-octello}
sources=$(dirname "$0")/../src/book
book=${BOOK:-$sources/othello.book}

"$octello" book grow "$book" --positions 50000 --threads 1 --hash 256
"$octello" book learn "$book" "$sources/openings.txt" --hash 256
games=("$wthor"/WTH_20{0[5-9],1?,2[0-3]}.wtb)
"$octello" book grow "$book" --games "${games[@]}" --least-games 10 --hash 256
"$octello" book grow "$book" --games "${games[@]}" --least-games 2 --plies 12 --hash 256

deepen() {
    "$octello" book grow "$book" --games "$wthor"/WTH_20{1[4-9],2[0-3]}.wtb --least-games 10 \
        --nodes 262144 --deep "$1" --deep-nodes "$2" --deep-empties "${3:-42}" --hash 256
}

positions=${2:-1000} nodes=${3:-67108864}
deepen $((3 * positions)) $((nodes / 4))
deepen "$positions" "$nodes"
deepen 32 $((4 * nodes))
deepen 32 $((2 * nodes)) 36
# The surer values change which lines are best.
deepen "$positions" "$nodes"
