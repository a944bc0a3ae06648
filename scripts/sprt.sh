#!/usr/bin/env bash
# Tests the working tree against a git revision, and exits with 0 only if it is the stronger.
#
#   scripts/sprt.sh REVISION [MATCH ARGUMENTS]
#   ELO0=-5 ELO1=0 scripts/sprt.sh HEAD --variant octi --tc 2+0.02 --concurrency 8
#
# The same command on the same code resumes.
set -euo pipefail

revision=${1:?usage: scripts/sprt.sh REVISION [MATCH ARGUMENTS]}
shift
root=$(git rev-parse --show-toplevel)
commit=$(git rev-parse --short --verify "$revision^{commit}")
work=$root/target/sprt
bounds=("${ELO0:-0}" "${ELO1:-10}")

# Builds the package in $1 with the target folder $2, and copies the binary to $3.
build() {
    cargo build --release --manifest-path "$1/Cargo.toml" --target-dir "$2"
    cp "$2/release/octello" "$3"
}

mkdir -p "$work"
if [[ ! -x $work/$commit ]]; then
    rm -rf "$work/source"
    mkdir "$work/source"
    # With -m the files are new, so cargo does not mistake them for the last revision it built.
    git -C "$root" archive "$commit" | tar -x -m -C "$work/source"
    build "$work/source" "$work/target" "$work/$commit"
fi
build "$root" "$root/target" "$work/candidate"

# Other code or arguments make another test, with its own binary and folder.
name=$commit-$({ cat "$work/candidate"; echo "${bounds[*]} $*"; } | git hash-object --stdin | cut -c -8)
mv "$work/candidate" "$work/$name.bin"
exec "$work/$name.bin" match --sprt "${bounds[@]}" --out "$work/$name" \
    --engine "$(printf %q "$work/$name.bin") name=new" \
    --engine "$(printf %q "$work/$commit") name=$commit" "$@"
