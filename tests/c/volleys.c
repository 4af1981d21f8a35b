// Plain hits in a row keep what they know of their source, and a hit like the last takes its amount. A traced world
// does neither, so each request must give the same there, one by one.
#include <stddef.h>

#include "check.h"

static const char FIGHT_RULES[] =
    "{ \"stats\": { \"leech\": {}, \"max_health\": { \"default\": 400 } },"
    "  \"lifesteal\": { \"generic\": { \"stat\": \"leech\" } },"
    "  \"combat\": { \"friendly_fire\": FRIENDLY },"
    "  \"hits\": { \"bolt\": { \"amount\": 7.5, \"crit_chance\": 0.5 }, \"jab\": { \"amount\": 3, \"min_health\": 390 "
    "} },"
    "  \"statuses\": {"
    "    \"burn\": { \"stacking\": \"refresh\", \"duration\": 0.5, \"tick\": { \"interval\": 0.2, \"damage\": 1 } },"
    "    \"rage\": { \"stacking\": \"refresh\", \"duration\": 0.3, \"modifiers\": [{ \"stat\": \"damage_dealt\", "
    "\"percent\": 50 }] },"
    "    \"cruel\": { \"stacking\": \"ignore\","
    "      \"modifiers\": [{ \"stat\": \"damage_dealt\", \"percent\": 25, \"when\": \"target.has('status.burn')\" },"
    "                      { \"stat\": \"damage_dealt\", \"percent\": 10, \"when\": \"target.has('status.rage')\" }] } "
    "},"
    "  \"archetypes\": {"
    "    \"bare\": { \"team\": 1 }, \"ally\": { \"team\": 1 }, \"stranger\": { \"team\": 2 },"
    "    \"armored\": { \"stats\": { \"armor\": 2 } }, \"leech\": { \"stats\": { \"leech\": 50 } },"
    "    \"troll\": { \"stats\": { \"leech\": 50, \"health_regen\": 1 } },"
    "    \"pyro\": { \"statuses\": [\"cruel\"], \"triggers\": ["
    "      { \"on\": \"hit_dealt\", \"chance\": 0.2, \"do\": \"apply\", \"to\": \"other\", \"status\": \"burn\" },"
    "      { \"on\": \"crit_dealt\", \"chance\": 0.3, \"do\": \"apply\", \"to\": \"self\", \"status\": \"rage\" }] } "
    "} }";
static const char *const ARCHETYPES[] = {"bare", "ally", "stranger", "armored", "leech", "troll", "pyro"};

enum { FAST, TRACED, WORLDS };
enum { LENGTH = 24, MOST_EVENTS = 1000 };
static WwWorld worlds[WORLDS];
// The last is nobody.
static WwEntity cast[COUNT(ARCHETYPES) + 1];
static uint32_t seed = 1;

static uint32_t below(size_t bound) {
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 8) % (uint32_t)bound;
}

static WwEntity anybody(void) {
    return cast[below(COUNT(ARCHETYPES))];
}

// `friendly_fire` is a number of eight characters.
static void create_worlds(const char *friendly_fire, uint32_t kinds) {
    char rules[sizeof FIGHT_RULES];
    memcpy(rules, FIGHT_RULES, sizeof rules);
    memcpy(strstr(rules, "FRIENDLY"), friendly_fire, 8);
    for (int each = 0; each < WORLDS; each++) {
        OK(ww_world_create(rules, strlen(rules), 1, &worlds[each]));
        for (size_t at = 0; at < COUNT(ARCHETYPES); at++) OK(ww_entity_spawn(worlds[each], ARCHETYPES[at], &cast[at]));
    }
    OK(ww_events_collect(worlds[FAST], kinds));
    OK(ww_events_collect(worlds[TRACED], WW_EVENT_ALL));
    OK(ww_world_set_tracing(worlds[TRACED], 1));
}

static void compare_events(uint32_t kinds) {
    static WwEvent events[WORLDS][MOST_EVENTS];
    size_t counts[WORLDS] = {0, 0};
    for (int each = 0; each < WORLDS; each++) {
        OK(ww_events_drain(worlds[each], events[each], sizeof(WwEvent), MOST_EVENTS, &counts[each]));
    }
    CHECK(counts[FAST] == (kinds ? counts[TRACED] : 0));
    for (size_t at = 0; at < counts[FAST] && at < counts[TRACED]; at++) {
        WwEvent fast = events[FAST][at], traced = events[TRACED][at];
        size_t size = fast.kind == WW_EVENT_DAMAGE_RESOLUTION ? offsetof(WwDamageResolution, tags)
                      : fast.kind == WW_EVENT_DIED            ? offsetof(WwDied, hit)
                                                              : fast.data.revived->size;
        CHECK(fast.kind == traced.kind && memcmp(fast.data.revived, traced.data.revived, size) == 0);
    }
}

// Each of its fields is mostly that of the one before.
static WwHit next_hit(void) {
    static WwHit hit;
    hit.target = anybody();
    if (below(6) == 0) hit.source = cast[below(COUNT(cast))];
    if (below(9) == 0) hit.amount = 1 + below(5);
    if (below(9) == 0) {
        hit.preset.id = below(2) * below(5);
        hit.given = hit.preset.id && below(2) ? 0 : WW_HIT_AMOUNT;
    }
    return hit;
}

static void change_armor_and_revive(void) {
    WwEntity entity = anybody();
    double armor = below(4);
    for (int each = 0; each < WORLDS; each++) {
        WwStatId stat;
        OK(ww_stat_find(worlds[each], "armor", &stat));
        OK(ww_entity_set_stat(worlds[each], entity, stat, armor));
        OK(ww_entity_revive(worlds[each], entity, WW_FULL_HEALTH));
    }
}

// `size` is that of a request in the header that the program was built with.
static void fight(const char *friendly_fire, uint32_t kinds, uint32_t size) {
    create_worlds(friendly_fire, kinds);
    int landed = 0;
    for (int round = 0; round < 300; round++) {
        static WwHit packed[LENGTH];
        static WwHitResult results[WORLDS][LENGTH];
        WwResult codes[WORLDS][LENGTH];
        memset(results, 0, sizeof results);
        memset(codes, 0xff, sizeof codes);
        for (size_t at = 0; at < LENGTH; at++) {
            WwHit hit = next_hit();
            WwHitResult result = WW_INIT(WwHitResult);
            hit.size = size;
            memcpy((char *)packed + at * size, &hit, size);
            codes[TRACED][at] = ww_entity_damage_full(worlds[TRACED], &hit, &result);
            if (codes[TRACED][at] == WW_OK) results[TRACED][at] = result;
            landed += result.dealt > 0;
        }
        OK(ww_entity_damage_batch(worlds[FAST], packed, size, LENGTH, codes[FAST], results[FAST], sizeof(WwHitResult)));
        CHECK(memcmp(codes[FAST], codes[TRACED], sizeof codes[FAST]) == 0);
        CHECK(memcmp(results[FAST], results[TRACED], sizeof results[FAST]) == 0);
        for (int call = 0; call < 12; call++) {
            WwHit hit = next_hit();
            for (int again = 0; again < 2; again++) {
                for (int each = 0; each < WORLDS; each++) OK(ww_entity_damage(worlds[each], hit.target, hit.source, 4));
                if (below(3) == 0) change_armor_and_revive();
            }
        }
        for (int each = 0; each < WORLDS; each++) OK(ww_world_tick(worlds[each], 0.1));
        CHECK(hash_of(worlds[FAST]) == hash_of(worlds[TRACED]));
        compare_events(kinds);
    }
    CHECK(landed > 2000);
    for (int each = 0; each < WORLDS; each++) OK(ww_world_destroy(worlds[each]));
}

static void unheard_hits_give_the_same(void) {
    fight("1.000000", 0, sizeof(WwHit));
}

static void heard_hits_give_the_same(void) {
    fight("1.000000", WW_EVENT_ALL, sizeof(WwHit));
}

static void so_they_do_where_teams_count(void) {
    fight("0.500000", 0, sizeof(WwHit));
    fight("0.000000", WW_EVENT_ALL, sizeof(WwHit));
}

static void so_do_requests_from_before_they_had_parts(void) {
    fight("1.000000", 0, offsetof(WwHit, parts));
    fight("1.000000", WW_EVENT_ALL, offsetof(WwHit, parts));
}

int main(void) {
    RUN(unheard_hits_give_the_same);
    RUN(heard_hits_give_the_same);
    RUN(so_they_do_where_teams_count);
    RUN(so_do_requests_from_before_they_had_parts);
    return summary("volleys");
}
