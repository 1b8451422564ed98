// The shapes that a leaf passes through as it turns: a roll enters at the free edge and travels out through the spine.
// For a natural turn from the top corner, with t from 0 to 1:
//
//     const Curl curl = curl_of_turn((CurlLeaf){size, CURL_PAPER}, (CurlTurn){.progress = t, .lean = CURL_CORNER});
#pragma once

#include "models/curl/curl.h"

// Flexibilities: how many half turns fit across the leaf while it rolls freely.
#define CURL_PAPER 0.72
#define CURL_PLASTIC 0.26
#define CURL_BOARD 0.0

// The lean of a leaf that is lifted by its top corner.
#define CURL_CORNER 0.36

typedef struct CurlLeaf {
    Vec2 size; // From the spine to the free edge, and along the spine.
    double flexibility;
} CurlLeaf;

typedef struct CurlTurn {
    double progress; // From 0, flat where it started, to 1, flat on the other side.
    double lean;     // Above 0 the top corner leads, and below 0 the bottom. Toward 1 and -1 the leaf is pulled taut
                     // from one end of its spine, and the roll tightens.
    double tension;  // From 0 to 1: tightens the roll whatever the lean.
    bool backward;   // It started on the left.
} CurlTurn;

// The leaf never dips below z = 0. Two turns that differ only in progress never cross.
Curl curl_of_turn(CurlLeaf leaf, CurlTurn turn);
