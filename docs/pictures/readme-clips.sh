#!/bin/sh
"$FOLDREEL" render scenes/readme-clip.json --max-size 690KB -o docs/pictures/readme-clips-book.webp
