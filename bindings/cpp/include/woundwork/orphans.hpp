// Worlds whose owner went out of scope at a moment when the library could not destroy them.
#ifndef WOUNDWORK_ORPHANS_HPP
#define WOUNDWORK_ORPHANS_HPP

#include <atomic>

#include "woundwork.h"

namespace woundwork::detail {

/// A list with no lock and no destructor, so that any thread may use it, even as the program ends.
class Orphans {
public:
    /// Destroys a world now or, failing that, at a later `sweep`.
    static void destroy(WwWorld world) {
        const WwResult code = ww_world_destroy(world);
        if (code != WW_ERROR_IN_HOOK && code != WW_ERROR_BUSY) return;
        auto *orphan = new Orphan{world, first_.load()};
        while (!first_.compare_exchange_weak(orphan->next, orphan)) {
        }
    }

    static void sweep() {
        if (first_.load(std::memory_order_relaxed) == nullptr) return;
        for (Orphan *waiting = first_.exchange(nullptr); waiting != nullptr;) {
            const Orphan orphan = *waiting;
            delete waiting;
            destroy(orphan.world);
            waiting = orphan.next;
        }
    }

private:
    struct Orphan {
        WwWorld world;
        Orphan *next;
    };

    static inline std::atomic<Orphan *> first_{nullptr};
};

} // namespace woundwork::detail

#endif
