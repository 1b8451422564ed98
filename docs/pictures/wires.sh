#!/bin/sh
set -eu
out=docs/pictures/wires

"$FOLDREEL" render scenes/morph-wires.json --at 2.35 --size 1440x560 --quality best -o $out-kinds.webp
"$FOLDREEL" render scenes/morph-chain.json --at 2.9 --size 1280x480 --quality best -o $out-chain.webp \
    --set 'timeline.0.show.ghosts=2' --set 'timeline.2.show.ghosts=2'
