#!/bin/sh
set -eu

still() {
    name=$1 scene=$2
    shift 2
    "$FOLDREEL" render "scenes/$scene.json" --quality best -o "docs/pictures/cloth-$name.webp" "$@"
}

still velvet cloth-velvet --at 3.5 --size 960x540
still fabrics cloth-fabrics --at 3.5
still curtains cloth-curtains --at 2.2 --size 800x450
still cape cloth-cape --at 0.9 --size 800x450
still flags cloth-flags --at 0.7 --size 800x450
still strain cloth --at 1 --size 800x450 --set objects.sheet.strain=true --set objects.sheet.strain_range=0.01
