// For the examples: a call that fails ends the program with its message. A game would log it and go on.
#ifndef MUST_H
#define MUST_H

#include <stdio.h>
#include <stdlib.h>

#include "woundwork.h"

static inline void must(WwResult result) {
    if (result == WW_OK) return;
    fprintf(stderr, "%s\n", ww_last_error());
    exit(EXIT_FAILURE);
}

#endif
