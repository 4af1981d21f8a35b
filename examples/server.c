// A server and two clients in one process. The first client loses one update and gets another twice, and the second
// joins late. In a game, the engine's netcode carries the bytes.
#include <string.h>

#include "must.h"

enum { OGRE_ID = 1, STATE_BYTES = 512 };

static const char RULES[] = "{ \"combat\": { \"recent_damage\": 8 }, \"archetypes\": { \"ogre\": {} } }";

typedef struct {
    const char *name;
    WwWorld world;
    WwEntity ogre;
} Machine;

static void start(Machine *machine) {
    WwSpawn spawn = WW_INIT(WwSpawn);
    spawn.user_id = OGRE_ID; // The same on every machine.
    must(ww_world_create(RULES, strlen(RULES), 1, &machine->world));
    must(ww_archetype_find(machine->world, "ogre", &spawn.archetype));
    must(ww_entity_spawn_full(machine->world, &spawn, &machine->ogre));
}

static void play_hit(WwWorld world, const WwDamageResolution *hit, void *client) {
    (void)world;
    printf("%s plays a hit of %g\n", ((Machine *)client)->name, hit->dealt);
}

static void move_bar(WwWorld world, const WwHealthChanged *change, void *client) {
    (void)world;
    printf("%s shows health %g\n", ((Machine *)client)->name, change->new_health);
}

static void play_death(WwWorld world, const WwDied *death, void *client) {
    (void)world, (void)death;
    printf("%s plays the death\n", ((Machine *)client)->name);
}

static void join(Machine *client) {
    start(client);
    must(ww_replica_begin(client->world, client->ogre));
    must(ww_on_damage_resolution(client->world, play_hit, client, NULL));
    must(ww_on_health_changed(client->world, move_bar, client, NULL));
    must(ww_on_died(client->world, play_death, client, NULL));
}

static void deliver(const Machine *server, WwEntity entity, Machine *client, int copies) {
    uint8_t state[STATE_BYTES];
    size_t size;
    must(ww_replica_write(server->world, entity, state, sizeof state, &size));
    while (copies--) must(ww_replica_apply(client->world, client->ogre, state, size, NULL));
}

int main(void) {
    Machine server = {.name = "server"}, early = {.name = "client 1"}, late = {.name = "client 2"};
    const int copies_for_early[] = {1, 0, 2, 1, 1}, frame_of_late_join = 3;
    const WwEntity nobody = {0};
    start(&server);
    join(&early);
    for (int frame = 0; frame < 5; frame++) {
        printf("-- frame %d\n", frame);
        if (frame > 0) must(ww_entity_damage(server.world, server.ogre, nobody, 10 * frame));
        must(ww_world_tick(server.world, 1.0 / 60));
        if (frame == frame_of_late_join) {
            join(&late);
            deliver(&server, server.ogre, &late, 1);
        }
        WwEntity changed[8];
        size_t count;
        must(ww_replica_take_changed(server.world, changed, 8, &count));
        for (size_t i = 0; i < count; i++) {
            deliver(&server, changed[i], &early, copies_for_early[frame]);
            if (frame >= frame_of_late_join) deliver(&server, changed[i], &late, 1);
        }
    }
    must(ww_world_destroy(server.world));
    must(ww_world_destroy(early.world));
    must(ww_world_destroy(late.world));
    return 0;
}
