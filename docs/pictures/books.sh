#!/bin/sh
set -eu
out=docs/pictures/books

"$FOLDREEL" sheet scenes/book.json --at 1,2.45,2.75,4.5,6.85,8.8 --columns 3 --size 420x270 --no-labels -o $out-turns.webp
"$FOLDREEL" render scenes/book-riffle.json --at 4.5 --size 960x540 --quality best -o $out-riffle.webp
"$FOLDREEL" sheet scenes/book-notebook.json --at 0.65,5.2,8 --columns 3 --size 440x248 --no-labels -o $out-views.webp

"$FOLDREEL" render scenes/book-gestures.json --at 1 --size 1260x480 -o $out-cones.webp \
    --set 'timeline=[{"do": "drag", "path": [[1, 0], [0.3, 0], [0.3, 0]], "hold": true}]' \
    --set 'views=[
        {"label": "top corner", "set": {"timeline.0.path": [[1, 1], [0.3, 0.4], [0.3, 0.4]]}},
        {"label": "middle"},
        {"label": "bottom corner", "set": {"timeline.0.path": [[1, -1], [0.3, -0.4], [0.3, -0.4]]}}]'

"$FOLDREEL" render scenes/book.json --at 0.5 --size 1260x360 --quality best -o $out-papers.webp \
    --set 'objects.book={"type": "book", "pages": 16, "open": 2}' --set 'camera.from=[0.25, -1.1, 0.8]' \
    --set 'timeline=[{"do": "turn", "corner": "middle"}]' \
    --set 'views=[
        {"label": "paper"},
        {"label": "plastic", "set": {"objects.book.paper": "plastic"}},
        {"label": "board", "set": {"objects.book.paper": "board"}}]'

"$FOLDREEL" render scenes/book.json --at 0.46 --size 1260x460 -o $out-bindings.webp \
    --set 'objects.book={"type": "book", "open": 2}' --set 'timeline=[{"do": "turn"}]' \
    --set 'views=[
        {"label": "right", "set": {"objects.book.binding": "right"}},
        {"label": "top", "set": {"objects.book.binding": "top", "objects.book.size": [0.9, 0.65]}},
        {"label": "single", "set": {"objects.book.layout": "single", "objects.book.open": 4,
                                    "objects.book.position": [-0.37, 0, 0]}}]'
