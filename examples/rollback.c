// Rollback: a peer runs ahead on the guess that the other player did nothing. When that player's attack arrives late,
// the peer rewinds to its frame and plays forward again, and ends in the same state as a peer that knew all along.
#include <string.h>

#include "must.h"

enum { FRAMES = 90, ATTACK_FRAME = 20, SNAPSHOT_BYTES = 1024 };

static const char RULES[] =
    "{ \"hits\": { \"stab\": { \"amount\": \"roll(8, 12)\", \"crit_chance\": 0.5, \"applies\": [\"bleed\"] } },"
    "  \"statuses\": { \"bleed\": { \"stacking\": \"refresh\", \"duration\": 3,"
    "                               \"tick\": { \"interval\": 0.5, \"damage\": 2 } } } }";

typedef struct {
    WwWorld world;
    WwHit attack;
    // The state at the start of each frame. A game keeps only the last few, in a ring.
    uint8_t snapshots[FRAMES][SNAPSHOT_BYTES];
    size_t sizes[FRAMES];
} Peer;

static void start(Peer *peer) {
    WwHit attack = WW_INIT(WwHit);
    must(ww_world_create(RULES, strlen(RULES), 42, &peer->world));
    must(ww_entity_spawn(peer->world, NULL, &attack.source));
    must(ww_entity_spawn(peer->world, NULL, &attack.target));
    must(ww_hit_find(peer->world, "stab", &attack.preset));
    peer->attack = attack;
}

static void play_from(Peer *peer, int first_frame, int knows_of_the_attack) {
    for (int frame = first_frame; frame < FRAMES; frame++) {
        must(ww_world_snapshot(peer->world, peer->snapshots[frame], SNAPSHOT_BYTES, &peer->sizes[frame]));
        if (frame == ATTACK_FRAME && knows_of_the_attack) must(ww_entity_damage_full(peer->world, &peer->attack, NULL));
        must(ww_world_tick(peer->world, 1.0 / 60));
    }
}

static void compare(const char *when, const Peer *local, const Peer *remote) {
    uint64_t ours, theirs;
    double health;
    must(ww_world_hash(local->world, &ours));
    must(ww_world_hash(remote->world, &theirs));
    must(ww_entity_health(local->world, local->attack.target, &health));
    printf("%s: health %g, and the hashes %s\n", when, health, ours == theirs ? "match" : "differ");
}

int main(void) {
    static Peer local, remote;
    start(&local);
    start(&remote);
    play_from(&remote, 0, 1);
    play_from(&local, 0, 0);
    compare("on the guess", &local, &remote);

    must(ww_world_restore(local.world, local.snapshots[ATTACK_FRAME], local.sizes[ATTACK_FRAME]));
    play_from(&local, ATTACK_FRAME, 1);
    compare("after the rollback", &local, &remote);

    must(ww_world_destroy(local.world));
    must(ww_world_destroy(remote.world));
    return 0;
}
