#!/bin/sh
set -eu
out=docs/pictures/materials

"$FOLDREEL" render scenes/flag.json --at 0 --size 1280x320 -o $out-finishes.webp --set 'timeline=[]' \
    --set 'background=#39414d' --set camera.margin=0.14 \
    --set 'objects={"ball": {"type": "mesh", "shape": "sphere", "material": {"color": "#b8322a", "specular": 0}}}' \
    --set 'views=[
        {"label": "specular 0"},
        {"label": "specular 0.8", "set": {"objects.ball.material.specular": 0.8}},
        {"label": "sheen 1", "set": {"objects.ball.material.sheen": 1}},
        {"label": "unlit", "set": {"objects.ball.material.unlit": true}}]'

views=
for name in yuzen sakura seigaiha asanoha shippo washi; do
    views="$views{\"label\": \"$name\", \"set\": {\"objects.card.material.texture\": \"$name\"}},"
done
"$FOLDREEL" render scenes/flag.json --at 0 --size 1260x300 -o $out-patterns.webp --set 'timeline=[]' \
    --set 'background=#39414d' --set "views=[${views%,}]" \
    --set 'objects={"card": {"type": "mesh", "shape": "plane", "material": {"unlit": true}}}'

"$FOLDREEL" render scenes/flag-creases.json --at 1.3 --size 1260x380 -o $out-surfaces.webp \
    --set 'objects.flag.material={"color": "#d5372d", "specular": 0.35}' \
    --set 'views=[
        {"label": "text", "set": {"objects.flag.material.text": "Hello"}},
        {"label": "weave", "set": {"objects.flag.material.normal_map": "weave"}},
        {"label": "creases", "set": {"objects.flag.material.normal_map": "creases"}}]'
