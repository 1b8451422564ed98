#!/bin/sh
set -eu
"$FOLDREEL" sheet scenes/report.json --at 1,2.95,start,halfway,12.5,17 --columns 3 --size 560x315 --quality best \
    -o docs/pictures/report-videos-sheet.webp
"$FOLDREEL" render scenes/report.json --at halfway --set captions=false --set background=white --size 960x540 \
    --quality best -o docs/pictures/report-videos-figure.webp
