#!/bin/sh
set -eu
"$FOLDREEL" sheet scenes/flag.json --at 0,1,2,4 --columns 4 --size 320x180 -o docs/pictures/command-line-sheet.webp
