// Each limit of a running world can be reached, has a refusal that names it, and leaves the world working.
#include "check.h"

static void worlds(void) {
    static WwWorld others[4095];
    WwWorldRequest request = WW_INIT(WwWorldRequest);
    WwWorld extra;
    OK(ww_rules_create(NULL, "{}", 2, &request.rules));
    for (size_t i = 0; i < COUNT(others); i++) OK(ww_world_create_full(&request, &others[i]));
    REFUSED(WW_ERROR_LIMIT, "4096 worlds", ww_world_create_full(&request, &extra));
    for (size_t i = 0; i < COUNT(others); i++) OK(ww_world_destroy(others[i]));
    OK(ww_world_create_full(&request, &extra));
    OK(ww_world_destroy(extra));
    OK(ww_rules_destroy(request.rules));
}

static void entities(void) {
    WwEntity entity;
    for (int i = 2; i < 1048576; i++) OK(ww_entity_spawn(world, NULL, &entity));
    REFUSED(WW_ERROR_LIMIT, "1048576 entities", ww_entity_spawn(world, NULL, &entity));
    OK(ww_entity_despawn(world, hero));
    OK(ww_entity_spawn(world, NULL, &entity));
}

static void instances(void) {
    WwApplication slow = application_of(hero, "slow");
    CHECK(apply(slow).outcome == WW_APPLIED_ADDED);
    for (int i = 1; i < 1024; i++) CHECK(apply(application_of(hero, "ward")).outcome == WW_APPLIED_ADDED);
    CHECK(apply(application_of(hero, "ward")).outcome == WW_APPLIED_FULL);
    CHECK(apply(slow).outcome == WW_APPLIED_REFRESHED);
    slow.potency = 2, slow.given = WW_APPLICATION_POTENCY;
    CHECK(apply(slow).outcome == WW_APPLIED_ADDED); // A replacement needs no more room.
}

static void the_length_of_a_tick(void) {
    double time;
    OK(ww_world_tick(world, WW_MAX_TICK));
    REFUSED(WW_ERROR_LIMIT, "seconds: the limit is 60 s", ww_world_tick(world, 60.001));
    OK(ww_world_time(world, &time));
    CHECK(time == 60);
}

static void the_size_of_a_rules_file(void) {
    const size_t limit = 16 << 20;
    char *rules = memset(malloc(limit + 1), ' ', limit + 1);
    memcpy(rules, "{}", 2);
    WwWorld created;
    REFUSED(WW_ERROR_LIMIT, "16 MiB", ww_world_create(rules, limit + 1, 0, &created));
    REFUSED(WW_ERROR_LIMIT, "16 MiB", ww_world_create(rules, SIZE_MAX, 0, &created));
    OK(ww_world_create(rules, limit, 0, &created));
    OK(ww_world_destroy(created));
    free(rules);
}

static void counts_of_lists_and_batches(void) {
    const WwTagId holy = tag("holy");
    const WwHit hit = hit_for(hero, 1);
    WwResult code;
    double health;
    REFUSED(WW_ERROR_LIMIT, "tags: the limit is 65536", ww_entity_set_tags(world, hero, &holy, 65537));
    REFUSED(WW_ERROR_LIMIT, "hits: the limit is 16777216",
            ww_entity_damage_batch(world, &hit, sizeof hit, SIZE_MAX, &code, NULL, 0));
    REFUSED(WW_ERROR_LIMIT, "entities: the limit is 16777216",
            ww_entity_health_batch(world, &hero, 16777217, &code, &health));
}

static void queued_hits(void) {
    WwHit hit = hit_for(hero, 1);
    OK(ww_entity_queue_damage(world, &hit, WW_QUEUE_ADD));
    for (int i = 1; i < 1048576; i++) OK(ww_entity_queue_damage(world, &hit, WW_QUEUE_OVERRIDE));
    REFUSED(WW_ERROR_LIMIT, "1048576 queued hits", ww_entity_queue_damage(world, &hit, WW_QUEUE_OVERRIDE));
    OK(ww_entity_queue_damage(world, &hit, WW_QUEUE_ADD)); // One that joins needs no more room.
    OK(ww_world_tick(world, 0));
    CHECK(health_of(hero) == 99);
}

static void count_death(WwWorld from, const WwDied *event, void *count) {
    (void)from, (void)event;
    ++*(int *)count;
}

static void subscriptions(void) {
    int calls = 0;
    WwSubscription last;
    for (int i = 0; i < 65536; i++) OK(ww_on_died(world, count_death, &calls, &last));
    REFUSED(WW_ERROR_LIMIT, "65536 subscriptions", ww_on_died(world, count_death, &calls, NULL));
    OK(ww_unsubscribe(world, last));
    OK(ww_on_died(world, count_death, &calls, NULL));
    OK(ww_entity_kill(world, hero));
    CHECK(calls == 65536);
}

static void notifications_that_are_never_drained(void) {
    const size_t limit = 1048576;
    const WwHit hit = hit_for(hero, 1);
    WwResult code;
    OK(ww_events_collect(world, WW_EVENT_ALL));
    for (size_t i = 1; i < limit; i++) OK(ww_entity_heal(world, hero, NOBODY, 0));
    OK(ww_entity_damage(world, hero, NOBODY, 1)); // It raises two, and both are kept.
    REFUSED(WW_ERROR_UNDRAINED, "1048576 notifications", ww_entity_damage(world, hero, NOBODY, 1));
    REFUSED(WW_ERROR_UNDRAINED, "Drain", ww_world_tick(world, 1));
    REFUSED(WW_ERROR_UNDRAINED, "Drain", ww_entity_damage_batch(world, &hit, sizeof hit, 1, &code, NULL, 0));
    CHECK(health_of(hero) == 99);

    size_t count = 0;
    WwEvent *events = malloc((limit + 1) * sizeof *events);
    OK(ww_events_drain(world, events, sizeof *events, limit + 1, &count));
    CHECK(count == limit + 1 && events[limit].kind == WW_EVENT_HEALTH_CHANGED);
    free(events);
    OK(ww_entity_damage(world, hero, NOBODY, 1));
}

int main(void) {
    RUN(worlds);
    RUN(entities);
    RUN(instances);
    RUN(the_length_of_a_tick);
    RUN(the_size_of_a_rules_file);
    RUN(counts_of_lists_and_batches);
    RUN(queued_hits);
    RUN(subscriptions);
    RUN(notifications_that_are_never_drained);
    return summary("limits");
}
