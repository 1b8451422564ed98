#!/bin/sh
# The small scenes are taken from the page itself.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
for name in cup tucks curves; do
    sed -n "\\|^// $name.json|,/^\`/p" docs/origami.md | sed '$d' >"$work/$name.json"
done
count=0

# still SCENE TIME SIZE [OPTION]...: adds a picture to the next grid.
still() {
    scene=$1 time=$2 size=$3
    shift 3
    count=$((count + 1))
    "$FOLDREEL" render "$scene" --at "$time" --size "$size" --quality best -o "$work/$count.png" "$@"
}

# grid NAME COLUMNSxROWS
grid() {
    ffmpeg -v error -y -i "$work/%d.png" -vf "tile=$2" -frames:v 1 -quality 88 "docs/pictures/origami-$1.webp"
    rm "$work"/*.png
    count=0
}

for model in crane kabuto cicada plane penguin tray; do
    still "scenes/origami-$model.json" 30 480x360 --set duration=30
done
grid models 3x2

for time in 0.15 1.15 2.15 3.15 4.15 6; do
    still "$work/cup.json" "$time" 360x280
done
grid cup 3x2

for time in 3 3.7 4.25 6; do
    still "$work/tucks.json" "$time" 300x220
done
for time in 3 3.7 4.25 6; do
    still "$work/tucks.json" "$time" 300x220 --set outside=true --set 'through=[0.55, 0.38]'
done
grid tucks 4x2

still "$work/curves.json" 3 720x405
grid curves 1x1

for pattern in yuzen sakura seigaiha asanoha shippo washi; do
    still "$work/curves.json" 0 180x180 --set "objects.paper.front.texture=$pattern" --set 'timeline=[]' \
        --set 'objects.paper.rotation=[0, 0, 0]' --set 'camera={"position": [0, 0, 1]}'
done
grid patterns 6x1
