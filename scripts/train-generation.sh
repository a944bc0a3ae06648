#!/usr/bin/env bash
# One generation of weights: self-play with the latest weights, then a fit that carries on from
# them, on the last four generations of games. Reversi's fit adds all its deep games and exact
# labels, and ends on those alone. Octi also refits its policy. Then the generation plays the
# built-in one, and replaces it in src/ if it proves stronger. Run it again to resume or go on.
#
#   scripts/train-generation.sh [VARIANT [GAMES]]
#
# VARIANT is othello (the default), othello-6, othello-10, octi, octi-fast, octi-kids or octi-four.
# Generation N leaves its games in data/VARIANT/N/ and its weights in data/VARIANT/N.weights.
# MATCH_NODES (10000) and MATCH_GAMES (at most 4000) size the match.
set -euo pipefail
cd "$(dirname "$0")/.."

variant=${1:-othello}
[[ $variant != [0-9]* ]] || variant=othello-$variant
case $variant in
    othello | othello-8) built_in=reversi/evaluation/8x8 ;;
    othello-6) built_in=reversi/evaluation/6x6 ;;
    othello-10) built_in=reversi/evaluation/10x10 ;;
    octi) built_in=octi/evaluation/full ;;
    octi-fast | octi-kids | octi-four) built_in=octi/evaluation/${variant#octi-} ;;
    *) echo "there are no weights for $variant: see the top of $0" >&2 && exit 2 ;;
esac
if [[ $variant == octi* ]]; then
    play=(--games "${2:-10000}" --depth 8)
    # The two networks that have learnt from most games take only a gentle fit.
    if [[ $variant == octi || $variant == octi-fast ]]; then
        fit=(--pace 0.05 --epochs 3 --lambda 0.55)
    else
        fit=(--pace 0.3 --epochs 5 --lambda 0.7)
    fi
else
    games=${2:-2000000}
    labelled=$((games * 2 / 5))
    # 10x10 is slow to solve, and its labels would take three quarters of the time.
    [[ $built_in != */10x10 ]] || labelled=$((games / 30))
    play=(--games "$games" --depth 2 --exact 11)
    fit=(--pace 0.1 --epochs 1 --lambda 0.92 --positions 20000)
    # On the larger boards many rows are too rare to be worth their room.
    case $built_in in
        */8x8) fit+=(--rows 70000) ;;
        */10x10) fit+=(--rows 60000) ;;
    esac
fi

cargo build --release --features train
octello=target/release/octello

folder=data/$variant
mkdir -p "$folder"
[[ -e $folder/0.weights ]] || cp "src/$built_in.weights" "$folder/0.weights"
next=1
while [[ -e $folder/$next.weights ]]; do next=$((next + 1)); done
latest=$folder/$((next - 1)).weights

recent=()
for ((generation = next; generation > 0 && generation > next - 4; generation--)); do
    recent+=("$folder/$generation")
done

threads=$(getconf _NPROCESSORS_ONLN)
SECONDS=0
common=(--variant "$variant" --seed "$next")
player=("${common[@]}" --weights "$latest" --threads "$threads")
"$octello" train play "$folder/$next" "${player[@]}" "${play[@]}"
if [[ $variant == othello* ]]; then
    deep=$folder/deep exact=$folder/exact
    "$octello" train play "$deep" "${player[@]}" --games $((games / 10)) --depth 6 --exact 13
    "$octello" train label "$exact" "${player[@]}" --games "$labelled" --empties 12 18
    recent+=("$deep" "$exact")
    fit+=(--then "$deep" "$exact" --cost "$((SECONDS * threads))s")
fi
"$octello" train fit "${recent[@]}" "${common[@]}" "${fit[@]}" --from "$latest" --force \
    --out "$folder/candidate"

cp "$octello" "$folder/champion"
if [[ $variant == octi* ]]; then
    # A policy is compiled in, so the challenger is a build of its own.
    policy=src/${built_in/evaluation/policy}.policy
    "$octello" train policy "${recent[@]}" "${common[@]}" --force --out "$folder/$next.policy"
    cp "$policy" "$folder/champion.policy"
    trap 'cp "$folder/champion.policy" "$policy"' EXIT
    cp "$folder/$next.policy" "$policy"
    cargo build --release --features train
fi

status=0
"$octello" match "${common[@]}" --nodes "${MATCH_NODES:-10000}" --games "${MATCH_GAMES:-4000}" \
    --sprt 0 10 --concurrency "$threads" --force --out "$folder/$next.match" \
    --engine "$octello --weights $folder/candidate name=generation-$next" \
    --engine "$folder/champion name=built-in" >&2 || status=$?
case $status in
    0) trap - EXIT && cp "$folder/candidate" "src/$built_in.weights" && echo "It is now built in." >&2 ;;
    3 | 4) echo "It has not proved stronger, so src/ stays as it was." >&2 ;;
    *) exit "$status" ;;
esac
mv "$folder/candidate" "$folder/$next.weights"
echo "$folder/$next.weights"
