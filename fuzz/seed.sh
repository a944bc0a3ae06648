#!/usr/bin/env bash
# Starts each target's corpus from the manual's examples and the tests' fixtures.
# shellcheck disable=SC2016 # The backquotes are Markdown's.
set -euo pipefail
cd "$(dirname "$0")/.."
corpus=fuzz/corpus
mkdir -p "$corpus"/{ugi,gtp,nboard}{,_replies}
mkdir -p "$corpus"/{notation,game_file,book_file,opening_file,match_folder,engine_spec,play,arguments,training_file}

# Makes a seed of each line, with printf's escapes.
each_line() {
    local count=0 line
    while IFS= read -r line; do
        count=$((count + 1))
        printf '%b' "$line" >"$corpus/$1/$2-$count"
    done
}

# The commands of each exchange in a section of protocol.md, then each command in its tables.
exchanges() {
    sed -n "/^## $1/,/^## /p" protocol.md | awk -v set="$2" '
        /^\$ octello --variant/ { printf "%s %s\\n", set, $4 }
        /^> / { printf "%s\\n", substr($0, 3) }
        /^```$/ { print "" }'
    sed -n "/^## $1/,/^## /p" protocol.md | grep '^|' | grep -o '`[^`]*`' | tr -d '`' |
        sed -E 's/COLOUR/b/; s/\b[A-Z]+\b/2/g'
}

exchanges UGI 'setoption name Variant value' | each_line ugi manual
exchanges GTP set_game | each_line gtp manual
exchanges NBoard '' | each_line nboard manual

# Every twentieth row: a variant, a position and a turn.
turns() { awk 'FNR % 20 == 2' tests/octi/data/{turns,illegal}.tsv | cut -f 1-3; }
turns | each_line notation octi
turns | awk -F '\t' '{ print "setoption name Variant value " $1 "\\nposition fen " $2 " moves " $3 "\\ngo" }' |
    each_line ugi octi
turns | awk -F '\t' '{ print "set_game " $1 "\\nboardsize 13\\noctello-position " $2 \
    "\\ngenmove b\\ngenmove w\\ngenmove b\\ngogui-rules_board_gfx" }' | each_line gtp octi
turns | awk -F '\t' '{ print $2, $3 }' | each_line game_file octi
each_line notation reversi <<'END'
othello\t8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\td3 c3 b3 b2 f5 a3 a1 c1 pass e3
othello-6\t--------------OX----XO-------------- X\tc2 b2
reversi-10\t10/10/10/10/10/10/10/10/10/10 o\te5 f5 e6 f6 g5
END

grep '^|' docs/formats.md | grep -o '`[^`]*`' | tr -d '`' | each_line game_file manual
head -n 1 tests/arena/format-1/games.jsonl >"$corpus/game_file/match"
cp tests/cli/saved.pgn tests/record/inputs/* tests/record/octi-board.txt tests/octi/data/diagram.txt "$corpus/game_file"
each_line game_file sample <<END
---------------------------OX------XO--------------------------- X; F5:+0; --:-127;
Title\n------\n------\n--OX--\n--XO--\n------\n------ X\n1. c2 b2\n2. b3
1 (;GM[Othello]PB[A]TY[6]RE[+2:r]BO[6 ------ ------ --O*-- --*O-- ------ ------ *]B[b3//1];)
(;GM[2]SZ[8]PB[é\xe2\x80\x9d\x5c]]RE[B+2]AB[ed][de:de]AW[dd][ee]PL[B];B[fe](;W[df])(;W[]))
[Variant "octi"]\n[Result "1-0"]\n\n1. e3+n {c} e7+s (e7+n) 2. e3-e4 1-0
\xff\xfef\x005\x00
\x14\x18\x01\x01\x01\0\0\0\0\0\x07\x07\x06\0\x18\0\0\0\0\0\0\0\x12\x12\x20$(printf '\\0%.0s' {1..31})
END

cp tests/book/format-1.* src/book/othello-6.book "$corpus/book_file"
# Past the header of nine bytes is a gzip stream, which mutation alone would only break.
tail -c +10 tests/book/format-1.book | gzip -d >"$corpus/book_file/unpacked"

for games in 1 4; do
    { cat tests/arena/format-1/match.json && printf '\0' && head -n "$games" tests/arena/format-1/games.jsonl; } \
        >"$corpus/match_folder/format-1-$games"
done
grep -o -- "--engine '[^']*'" docs/matches.md | cut -d "'" -f 2 | each_line engine_spec manual

for seed in "$corpus"/game_file/{manual,sample,octi}-*; do
    for variant in othello reversi-6 octi; do
        { echo "$variant" && cat "$seed"; } >"$corpus/opening_file/$variant-${seed##*/}"
    done
done

# Games as the first side's moves, then the other's: a wipe-out, one with a pass, and openings.
games=('e6 e3 g5 e7 c5,f4 f6 d6 f5' 'd3 b3 f5 a1,c3 b2 a3 c1 e3 resign' 'c3 d4 d2,c4 d3 pass'
    'e3+n e3-e4 e4+ne,e7+s e7-e6 e6+w' 'b2+n b2-b3 b3+e,b6+s b6-b5 b5+w')

# TARGET GREETING ANSWER, where MOVE in the answer stands for the move and PING for a count from 3.
# A seed's first letter chooses the variant and the limit, so each game is tried with several.
replies() {
    local choice game side move ping answer
    for choice in {a..l}; do
        for game in "${games[@]}"; do
            printf %s "$choice"
            for side in "${game%,*}" "${game#*,}"; do
                printf %s "$2"
                ping=3
                for move in $side; do
                    answer=${3//MOVE/$move}
                    printf %s "${answer//PING/$((ping++))}"
                done
                printf '\\x00'
            done
            echo
        done
    done | each_line "$1" game
}

replies ugi_replies 'option name Hash type spin\nugiok\ninfo string\nreadyok\nreadyok\n' \
    'readyok\ninfo multipv 1 score cp -12\ninfo score mate 3\nbestmove MOVE ponder a1\n'
replies gtp_replies '= 2\n\n=\n\n=1\n\n=\n\n' '=\nmore\n\n= MOVE\n\n'
replies nboard_replies 'set myname A\npong 1\npong 2\n' 'pong PING\nstatus\n=== MOVE/-1.5e0/0.1\n'

for choice in {a..f}; do
    for game in "${games[@]}"; do
        read -ra first <<<"${game%,*}"
        read -ra second <<<"${game#*,}"
        printf '%smoves\\nhint\\n' "$choice"
        for index in "${!first[@]}"; do printf '%s\\n' "${first[index]}" "${second[index]:-}"; done
        printf '%s\n' 'moves e3\ngo\nlevel 2\nundo\nsave "a.pgn"\nsave\nboard\nhistory\nhelp\nquit'
    done
done | each_line play game

{
    sed -n 's/^ *octello //p' docs/*.md
    echo 'match --tc 5m+250ms --shard 1/2 --sprt -1 5 --alpha 0.1 --margin 1.5 --simd avx2'
} | tr ' ' '\t' | each_line arguments manual

each_line training_file games <<'END'
OCTG\x01\x06\x00\x02\x8c\x10\x00\x0b\x00\x80\x01\x01\x16\x00\x00
octi-kids 220?c2+n 40=e6+s -8=c2-c3 29997=e6-e5\nocti-kids+superprong 4=b2+n^ 0=b6+s 1=b2-b3/c2+e\n
\x78\x9c\x63\x60\x18\x05\xa3\x60\x14
END
