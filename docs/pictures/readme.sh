#!/bin/sh
set -eu
"$FOLDREEL" render scenes/showcase.json -o docs/pictures/showcase.webp
