// Finds the turn that puts a held point of a leaf under a finger, seen along Z.
#pragma once

#include "models/curl/turn.h"

enum { CURL_GRIP_PROGRESSES = 25, CURL_GRIP_LEANS = 21 };

typedef struct CurlGrip {
    CurlLeaf leaf;
    Vec2 held; // On the flat leaf, away from the spine.
    bool backward;
    Vec2 places[CURL_GRIP_PROGRESSES][CURL_GRIP_LEANS]; // Of the held point, for first guesses.
} CurlGrip;

void curl_grip_start(CurlGrip *grip, CurlLeaf leaf, Vec2 held, bool backward);

// The place nearest to the finger that the held point could reach without tearing the leaf from its spine.
Vec2 curl_grip_reach(const CurlGrip *grip, Vec2 finger);

// Puts the held point within 5% of the width of that place; a board, which cannot lean, follows the finger's x alone.
// `before` is the last answer, or any turn.
CurlTurn curl_grip_solve(const CurlGrip *grip, Vec2 finger, CurlTurn before);

// The lean that the leaf takes when nothing pulls it sideways.
double curl_grip_lean(const CurlGrip *grip);
