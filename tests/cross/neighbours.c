// One program with two static libraries that were written in Rust.
#include "../../examples/must.h"

int neighbour_unwinds(void);

int main(void) {
    WwWorld world;
    must(ww_world_create("{}", 2, 0, &world));
    must(ww_world_destroy(world));
    return neighbour_unwinds() ? EXIT_SUCCESS : EXIT_FAILURE;
}
