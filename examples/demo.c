// A short fight at 60 Hz, printed from the callbacks. Run it with `cargo xtask demo`.
#include "must.h"

enum { FRAMES_PER_SECOND = 60, FIGHTERS = 2 };

typedef struct {
    const char *name; // Also its archetype.
    const char *weapon;
    int first_frame, frames_per_attack;
    WwEntity entity;
    WwHitId preset;
} Fighter;

// A fighter's user_id is its place here, from 1. That is how an event leads back to the game's own object.
static Fighter fighters[FIGHTERS] = {
    {.name = "knight", .weapon = "sword", .first_frame = 54, .frames_per_attack = 66},
    {.name = "ghoul", .weapon = "claws", .first_frame = 30, .frames_per_attack = 48},
};

static const char *who(uint64_t user_id) {
    return user_id ? fighters[user_id - 1].name : "nobody";
}

// The text lasts until the next call.
static const char *name_of(WwWorld world, uint32_t kind, uint32_t id) {
    static char name[256];
    must(ww_name(world, kind, id, name, sizeof name, NULL));
    return name;
}

static void on_warning(const char *message, void *user) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static void on_damage(WwWorld world, const WwDamageResolution *hit, void *user) {
    (void)user;
    const char *source = who(hit->source_user_id), *target = who(hit->target_user_id);
    printf("%5.2f s  ", hit->time);
    if (hit->flags & WW_FLAG_PERIODIC) {
        printf("%s takes %g from %s", target, hit->amount, name_of(world, WW_NAME_STATUS, hit->status.id));
    } else if (hit->flags & WW_FLAG_BLOCKED) {
        printf("%s blocks the %s's %s", target, source, name_of(world, WW_NAME_HIT, hit->preset.id));
    } else {
        printf("%s hits %s for %g", source, target, hit->amount);
    }
    if (hit->flags & WW_FLAG_BREAKER) printf(", and breaks the guard");
    if (hit->reaction == WW_REACTION_STAGGER) printf(", and staggers it");
    if (hit->flags & WW_FLAG_LAST_STAND) printf(", but %s makes a last stand", target);
    printf("\n");
}

static void on_healed(WwWorld world, const WwEntityHealed *heal, void *user) {
    (void)user;
    printf("%5.2f s  %s gains %g by %s\n", heal->time, who(heal->target_user_id), heal->healed,
           name_of(world, WW_NAME_HEAL_SOURCE, heal->heal_source.id));
}

static void on_status(WwWorld world, const WwStatusChanged *event, void *user) {
    (void)user;
    printf("%5.2f s  %s: %s ", event->time, who(event->target_user_id),
           name_of(world, WW_NAME_STATUS, event->status.id));
    if (event->change == WW_STATUS_CHANGE_ADDED) {
        printf("starts\n");
    } else if (event->change == WW_STATUS_CHANGE_REMOVED) {
        printf("ends\n");
    } else {
        printf("is at %u stacks\n", (unsigned)event->stacks);
    }
}

static void on_died(WwWorld world, const WwDied *event, void *fight_is_over) {
    (void)world;
    printf("%5.2f s  %s dies, killed by %s\n", event->time, who(event->target_user_id), who(event->credit));
    *(int *)fight_is_over = 1;
}

static WwWorld create_world(const char *path) {
    static char contents[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t length = fread(contents, 1, sizeof contents, file);
    fclose(file);

    WwWorld world;
    WwWorldRequest request = WW_INIT(WwWorldRequest);
    must(ww_rules_create(path, contents, length, &request.rules));
    must(ww_world_create_full(&request, &world));
    must(ww_rules_destroy(request.rules)); // The world keeps its rules.
    return world;
}

static void attack_if_ready(WwWorld world, int frame, const Fighter *attacker, const Fighter *victim) {
    if (frame < attacker->first_frame || (frame - attacker->first_frame) % attacker->frames_per_attack != 0) return;
    WwTagId attack;
    uint32_t can_attack;
    must(ww_tag_find(world, "action.attack", &attack));
    must(ww_entity_can_act(world, attacker->entity, attack, &can_attack));
    if (!can_attack) return;

    WwHit hit = WW_INIT(WwHit);
    hit.target = victim->entity;
    hit.source = attacker->entity;
    hit.preset = attacker->preset;
    must(ww_entity_damage_full(world, &hit, NULL));
}

int main(int argc, char **argv) {
    must(ww_set_log_callback(on_warning, NULL));
    WwWorld world = create_world(argc > 1 ? argv[1] : "examples/demo-rules.json");

    int fight_is_over = 0;
    must(ww_on_damage_resolution(world, on_damage, NULL, NULL));
    must(ww_on_entity_healed(world, on_healed, NULL, NULL));
    must(ww_on_status_changed(world, on_status, NULL, NULL));
    must(ww_on_died(world, on_died, &fight_is_over, NULL));

    for (int i = 0; i < FIGHTERS; i++) {
        WwSpawn spawn = WW_INIT(WwSpawn);
        spawn.user_id = (uint64_t)i + 1;
        must(ww_archetype_find(world, fighters[i].name, &spawn.archetype));
        must(ww_entity_spawn_full(world, &spawn, &fighters[i].entity));
        must(ww_hit_find(world, fighters[i].weapon, &fighters[i].preset));
    }
    WwStatusId guard;
    must(ww_status_find(world, "guard", &guard));
    must(ww_status_apply(world, fighters[0].entity, fighters[0].entity, guard));

    for (int frame = 1; frame <= 60 * FRAMES_PER_SECOND && !fight_is_over; frame++) {
        must(ww_world_tick(world, 1.0 / FRAMES_PER_SECOND));
        attack_if_ready(world, frame, &fighters[0], &fighters[1]);
        attack_if_ready(world, frame, &fighters[1], &fighters[0]);
    }

    for (int i = 0; i < FIGHTERS; i++) {
        double health;
        must(ww_entity_health(world, fighters[i].entity, &health));
        printf("%s ends with %g health\n", fighters[i].name, health);
    }
    must(ww_world_destroy(world));
    return EXIT_SUCCESS;
}
