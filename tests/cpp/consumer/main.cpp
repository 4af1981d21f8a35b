#include <woundwork.hpp>

int main() {
    const auto world = woundwork::World::create();
    const auto orc = world->spawn();
    return orc->damage(30) && orc->health().value() == 70 ? 0 : 1;
}
