#!/usr/bin/env bash
# One generation of Reversi's weights: self-play with the latest weights, then a fit that carries on
# from them, on the last three generations of games. Run it again to resume, or for the next one.
#
#   scripts/train-generation.sh [SIZE [GAMES]]     SIZE is 6, 8 (the default) or 10
#
# Generation N leaves its games in data/SIZExSIZE/N/ and its weights in data/SIZExSIZE/N.weights.
set -euo pipefail
cd "$(dirname "$0")/.."

size=${1:-8}
games=${2:-30000}
folder=data/${size}x$size
cargo build --release --features train
octello=target/release/octello

mkdir -p "$folder"
[[ -e $folder/0.weights ]] || cp "src/reversi/evaluation/${size}x$size.weights" "$folder/0.weights"
next=1
while [[ -e $folder/$next.weights ]]; do next=$((next + 1)); done
latest=$folder/$((next - 1)).weights

recent=()
for ((generation = next; generation > 0 && generation > next - 3; generation--)); do
    recent+=("$folder/$generation")
done

common=(--variant "othello-$size" --seed "$next")
"$octello" train play "$folder/$next" "${common[@]}" --weights "$latest" \
    --games "$games" --threads "$(getconf _NPROCESSORS_ONLN)"
"$octello" train fit "${recent[@]}" "${common[@]}" --from "$latest" --pace 0.35 --epochs 2 \
    --out "$folder/partial"
mv "$folder/partial" "$folder/$next.weights"
echo "$folder/$next.weights"
