// The path of a tuck. The two halves of the stack part like the covers of a book, the flap's spine swings through
// between them (or round them), and they close again.
//
// Where nothing but the spine holds the halves together, they open right out and no length changes. Elsewhere they part
// by a height that falls to zero at every edge that joins them, and the faces stretch for that while. All layers of a
// half take the same height, which is linear on every face once it is cut, so none can cross another.
#pragma once

#include "models/fold/aim.h"

enum { FLEX_MOST_RAMPS = 8 };

typedef struct Flex {
    PaperPlane frame; // X runs along the spine to the flap's tip, and Y across the flap.
    Line crease;
    Ramp ramps[FLEX_MOST_RAMPS]; // The halves part by the least of these, where that is positive. The first is Y.
    size_t ramp_count;
    double opening; // Scales the ramps.
    bool outside;
    bool rigid; // The halves turn about the spine instead.
    bool lying; // And the lower one stays where it is.
} Flex;

// For paper whose faces have their parts and halves. It may move faces that are clear of the flap to the other half.
Flex flex_plan(Paper *paper, const Aim *aim, bool outside);

// A copy of the paper with a seam wherever the height has a kink.
Paper flex_cut(const Flex *flex, const Paper *paper);

// Closes the opening if the flap would go through the cut paper on its way. It then slides flat between the layers.
void flex_keep_clear(Flex *flex, const Paper *paper);

// Fills the place of each of the cut paper's vertices.
void flex_move(const Flex *flex, const Paper *paper, double progress, Vec3 *places);

// Which way, and by how many times the stack's half depth, to draw the tilted halves off their exact places, so that
// layers which end at the spine do not poke through them.
Vec3 flex_clearance(const Flex *flex, double progress);
