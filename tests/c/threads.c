// Any thread may call any world.
#include "check.h"
#include "portable_threads.h"

enum { THREADS = 4, ROUNDS = 2000 };

// Plain, since callbacks run under their world's lock.
static long hits_heard;

static void count_hit(WwWorld from, const WwDamageResolution *event, void *user) {
    (void)from, (void)user;
    long before = hits_heard;
    if (before % 64 == 0) let_others_run();
    hits_heard = before + (event->target.id == hero.id);
}

static void fight(int index) {
    const WwStatusId poison = status("poison");
    for (int round = 0; round < ROUNDS; round++) {
        WwEntity minion;
        OK(ww_entity_spawn(world, "ghoul", &minion));
        OK(ww_status_apply(world, minion, hero, poison));
        OK(ww_entity_damage(world, hero, minion, 0.001));
        OK(ww_world_tick(world, 0.125));
        OK(ww_entity_despawn(world, minion));
        // Each thread has its own last error.
        WwResult result = index % 2 ? ww_entity_kill(world, minion) : ww_world_tick(world, -1);
        let_others_run();
        CHECK(result != WW_OK && strstr(ww_last_error(), index % 2 ? "entity:" : "seconds:"));
    }
}

static void threads_share_one_world_and_lose_nothing(void) {
    double time;
    OK(ww_on_damage_resolution(world, count_hit, NULL, NULL));
    in_parallel(THREADS, fight);
    OK(ww_world_time(world, &time));
    CHECK(hits_heard == THREADS * ROUNDS && health_of(hero) == 92 && time == 1000);
}

static volatile long calls, ended, releases;
static WwSubscription subscription;
static int ends_by_destroying;

static void must_not_start_after_the_end(WwWorld from, const WwDamageResolution *event, void *user) {
    (void)from, (void)event, (void)user;
    add_atomically(&calls, 1);
    let_others_run();
    CHECK(add_atomically(&ended, 0) == 0 && add_atomically(&releases, 0) == 0);
}

static void count_release(void *user) {
    (void)user;
    add_atomically(&releases, 1);
}

static void hit_or_end(int index) {
    if (index == 0) {
        wait_until(&calls, 50);
        OK(ends_by_destroying ? ww_world_destroy(world) : ww_unsubscribe(world, subscription));
        CHECK(add_atomically(&releases, 0) == 1);
        add_atomically(&ended, 1);
        return;
    }
    for (int calls_after_the_end = 0; calls_after_the_end < 50;) {
        int has_ended = add_atomically(&ended, 0) != 0;
        WwResult result = ww_entity_damage(world, hero, NOBODY, 0);
        CHECK(result == WW_OK ? !(has_ended && ends_by_destroying) : result == WW_ERROR_INVALID_HANDLE);
        calls_after_the_end += has_ended;
        let_others_run();
    }
}

static void end_while_others_call(void) {
    calls = ended = releases = 0;
    const WwSubscriber subscriber = {
        .size = sizeof subscriber, .release = count_release, .on_damage_resolution = must_not_start_after_the_end};
    OK(ww_subscribe(world, &subscriber, &subscription));
    in_parallel(THREADS, hit_or_end);
    CHECK(releases == 1);
}

static void no_callback_runs_once_unsubscribe_has_returned(void) {
    ends_by_destroying = 0;
    end_while_others_call();
}

static void no_callback_runs_once_destroy_has_returned(void) {
    ends_by_destroying = 1;
    end_while_others_call();
}

static WwWorld ring[3];
static WwResult ring_results[COUNT(ring)];
static volatile long in_callbacks;

static void call_the_next_world(WwWorld from, const WwDied *event, void *result) {
    (void)from, (void)event;
    add_atomically(&in_callbacks, 1);
    wait_until(&in_callbacks, COUNT(ring));
    double time;
    *(WwResult *)result = ww_world_time(ring[((WwResult *)result - ring_results + 1) % COUNT(ring)], &time);
}

static void enter_a_callback(int index) {
    WwEntity entity;
    OK(ww_entity_spawn(ring[index], NULL, &entity));
    OK(ww_on_died(ring[index], call_the_next_world, &ring_results[index], NULL));
    OK(ww_entity_kill(ring[index], entity));
}

static void callbacks_that_wait_for_each_other_in_a_ring_do_not_hang(void) {
    for (size_t i = 0; i < COUNT(ring); i++) ring[i] = create_world();
    in_parallel(COUNT(ring), enter_a_callback);
    int busy = 0, fine = 0;
    for (size_t i = 0; i < COUNT(ring); i++) {
        busy += ring_results[i] == WW_ERROR_BUSY, fine += ring_results[i] == WW_OK;
        OK(ww_world_destroy(ring[i]));
    }
    CHECK(busy == 1 && fine == 2);
}

static WwWorldRequest shared_rules;

static void play_matches(int index) {
    for (int round = 0; round < 200; round++) {
        WwWorld match;
        WwEntity entity;
        double health = 0;
        OK(ww_world_create_full(&shared_rules, &match));
        OK(ww_entity_spawn(match, NULL, &entity));
        OK(ww_entity_damage(match, entity, NOBODY, index));
        let_others_run();
        OK(ww_entity_health(match, entity, &health));
        CHECK(health == 100 - index);
        OK(ww_world_destroy(match));
        REFUSED(WW_ERROR_INVALID_HANDLE, "world:", ww_entity_kill(match, entity));
    }
}

static void threads_create_and_destroy_worlds_with_shared_rules(void) {
    shared_rules = WW_INIT(WwWorldRequest);
    OK(ww_rules_create(NULL, RULES, strlen(RULES), &shared_rules.rules));
    in_parallel(THREADS, play_matches);
    OK(ww_rules_destroy(shared_rules.rules));
}

int main(void) {
    RUN(threads_share_one_world_and_lose_nothing);
    RUN(no_callback_runs_once_unsubscribe_has_returned);
    RUN(no_callback_runs_once_destroy_has_returned);
    RUN(callbacks_that_wait_for_each_other_in_a_ring_do_not_hang);
    RUN(threads_create_and_destroy_worlds_with_shared_rules);
    return summary("threads");
}
