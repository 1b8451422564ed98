// The steps that start from a pick. Each takes a step whose `start` is a copy of the paper, and fills in the rest.
#pragma once

#include "models/fold/aim.h"
#include "models/fold/step.h"

bool plan_bend(FoldStep *step, const FoldRequest *request, const Aim *aim, Error *error);
bool plan_tuck(FoldStep *step, const FoldRequest *request, const Aim *aim, Error *error);
bool plan_curve(FoldStep *step, const FoldRequest *request, const Aim *aim, Error *error);

// Checks and carries out the motion of a step whose parts and hinges are set, and stacks what lands on other faces.
bool plan_turn(FoldStep *step, size_t plane, Error *error);
