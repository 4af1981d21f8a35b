// Saves a poisoned hero, and loads that save in a new world after a patch has made poison stronger and dropped a
// status.
#include <string.h>

#include "must.h"

static const char AT_LAUNCH[] =
    "{ \"statuses\": { \"poison\": { \"stacking\": \"refresh\", \"duration\": 4,"
    "                                \"tick\": { \"interval\": 1, \"damage\": 5 } },"
    "                  \"tipsy\": { \"stacking\": \"ignore\" } } }";

static const char PATCHED[] =
    "{ \"statuses\": { \"poison\": { \"stacking\": \"refresh\", \"duration\": 4,"
    "                                \"tick\": { \"interval\": 1, \"damage\": 8 } } } }";

static void print_warning(const char *message, void *user) {
    (void)user;
    printf("warning: %s\n", message);
}

// The caller frees it. A game would write it to its save file.
static char *play_and_save(void) {
    WwWorld world;
    WwEntity hero, nobody = {0};
    WwStatusId poison, tipsy;
    must(ww_world_create(AT_LAUNCH, strlen(AT_LAUNCH), 1, &world));
    must(ww_entity_spawn(world, NULL, &hero));
    must(ww_status_find(world, "poison", &poison));
    must(ww_status_find(world, "tipsy", &tipsy));
    must(ww_status_apply(world, hero, nobody, poison));
    must(ww_status_apply(world, hero, nobody, tipsy));
    must(ww_world_tick(world, 1.5));

    size_t size = 0;
    ww_entity_save(world, hero, NULL, 0, &size); // With no buffer, it only says the size.
    char *save = malloc(size);
    must(ww_entity_save(world, hero, save, size, NULL));
    must(ww_world_destroy(world));
    return save;
}

int main(void) {
    must(ww_set_log_callback(print_warning, NULL));
    char *save = play_and_save();

    WwWorld world;
    WwEntity hero;
    must(ww_world_create(PATCHED, strlen(PATCHED), 1, &world));
    must(ww_entity_spawn(world, NULL, &hero));
    must(ww_entity_load(world, hero, save, strlen(save)));
    free(save);

    for (int second = 0; second < 4; second++) {
        double health;
        must(ww_entity_health(world, hero, &health));
        printf("%d s after loading: health %g\n", second, health);
        must(ww_world_tick(world, 1));
    }
    must(ww_world_destroy(world));
    return 0;
}
