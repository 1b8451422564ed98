#!/bin/sh
set -eu
out=docs/pictures/flags

"$FOLDREEL" render scenes/flag.json --at 1.45 --size 1280x440 -o $out-winds.webp --set 'timeline=[]' --set wind.gust=0 \
    --set 'views=[
        {"label": "0 m/s", "set": {"wind.velocity": [0, 0, 0]}},
        {"label": "2 m/s", "set": {"wind.velocity": [2, 0, 0]}},
        {"label": "3.5 m/s", "set": {"wind.velocity": [3.5, 0, 0]}},
        {"label": "10 m/s", "set": {"wind.velocity": [10, 0, 0]}}]'

"$FOLDREEL" sheet scenes/flag-gusts.json --at 1.5,4.6,5.4,6.1,7.5,10.6 --columns 3 --size 420x236 -o $out-turning.webp
"$FOLDREEL" render scenes/flag-tattered.json --at 1.3 --size 1100x400 -o $out-tattered.webp

"$FOLDREEL" render scenes/flag-net.json --at 2 --size 1260x400 -o $out-net.webp \
    --set 'views=[
        {"label": "1 patch", "set": {"patches": 1}},
        {"label": "3 x 2 patches"},
        {"label": "wireframe and normals", "set": {"objects.flag.samples": 4, "objects.flag.control_net": false,
                                                   "objects.flag.wireframe": true, "objects.flag.normals": true}}]'
