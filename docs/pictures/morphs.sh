#!/bin/sh
set -eu
out=docs/pictures/morphs

"$FOLDREEL" sheet scenes/morph.json --at 0.3,1.05,1.4,2.3,3.2,3.6,4.3,5.1,5.5,6.3 --columns 5 --size 260x260 --no-labels \
    --quality best -o $out-faces.webp
"$FOLDREEL" sheet scenes/morph-shapes.json --at 0,2 --columns 2 --size 660x480 --no-labels --quality best \
    -o $out-shapes.webp
