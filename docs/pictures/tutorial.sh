#!/bin/sh
# The scenes are taken from the page itself.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
for name in first reveal; do
    sed -n "\\|^// $name.json|,/^\`/p" docs/tutorial.md | sed '$d' >"$work/$name.json"
done
"$FOLDREEL" render "$work/first.json" --size 960x360 --at 2 -o docs/pictures/tutorial-flag.webp \
    --set 'views=[{}, {"set": {"background": "sky", "objects.flag.material.text": "Hello"}}]'
"$FOLDREEL" sheet "$work/reveal.json" --at 0.2,covered,3,changed -o docs/pictures/tutorial-moments.webp
