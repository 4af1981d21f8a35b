// With MISTAKE from 1 to 4, this must not compile. With 0, it must.
#include <vector>

#include "woundwork.hpp"

void use([[maybe_unused]] woundwork::Entity entity) {
#if MISTAKE == 1
    entity.damage(1);
#elif MISTAKE == 2
    entity.on_died([](const WwDied &) {});
#elif MISTAKE == 3
    if (entity.is_alive()) return;
#elif MISTAKE == 4
    woundwork::Hit(entity).with_tags(std::vector<WwTagId>(1));
#endif
}
