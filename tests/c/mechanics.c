// Meters, diminishing returns, suppression and preview, through C.
#include "check.h"

static void a_hit_fills_meters_and_a_full_one_applies_its_status(void) {
    WwMeterId dread;
    char name[16];
    OK(ww_meter_find(world, "DREAD", &dread));
    OK(ww_name(world, WW_NAME_METER, dread.id, name, sizeof name, NULL));
    CHECK(strcmp(name, "dread") == 0);
    OK(ww_name(world, WW_NAME_DIMINISHING, 1, name, sizeof name, NULL));
    CHECK(strcmp(name, "control") == 0);

    WwMeterId meters[] = {dread, dread};
    double buildup[] = {1, 15.5}, value, factor;
    WwHit hit = hit_for(ghoul, 0);
    hit.meters = meters;
    hit.buildup = buildup;
    hit.meter_count = 2;
    OK(ww_entity_damage_full(world, &hit, NULL));
    OK(ww_entity_meter(world, ghoul, dread, &value));
    CHECK(value == 15.5);
    OK(ww_entity_meter_threshold(world, ghoul, dread, &value));
    OK(ww_status_diminishing_factor(world, ghoul, status("fear"), &factor));
    CHECK(value == 31 && factor == 1);

    OK(ww_entity_queue_damage(world, &hit, WW_QUEUE_ADD));
    buildup[1] = 0;
    OK(ww_world_tick(world, 0));
    OK(ww_entity_meter(world, ghoul, dread, &value));
    OK(ww_status_diminishing_factor(world, ghoul, status("fear"), &factor));
    CHECK(value == 0 && factor == 0.5);
}

static void bad_buildup_is_refused(void) {
    WwMeterId meter = {1};
    double buildup = -1, value;
    WwHit hit = hit_for(hero, 5);
    hit.meter_count = 1;
    hit.meters = &meter;
    REFUSED(WW_ERROR_NULL_POINTER, "buildup", ww_entity_damage_full(world, &hit, NULL));
    hit.buildup = &buildup;
    REFUSED(WW_ERROR_INVALID_ARGUMENT, "buildup: must not be negative", ww_entity_damage_full(world, &hit, NULL));
    buildup = 1;
    meter.id = 2;
    REFUSED(WW_ERROR_UNKNOWN_NAME, "no meter with id 2", ww_entity_damage_full(world, &hit, NULL));
    REFUSED(WW_ERROR_UNKNOWN_NAME, "no meter with id 2", ww_entity_meter(world, hero, meter, &value));
    hit.meters = NULL;
    REFUSED(WW_ERROR_NULL_POINTER, "meters", ww_entity_damage_full(world, &hit, NULL));
    CHECK(health_of(hero) == 100);
}

static void a_tag_from_the_host_suppresses_and_a_trigger_consumes(void) {
    WwApplication application = application_of(hero, "fear");
    application.stacks = 2;
    application.given = WW_APPLICATION_STACKS;
    WwApplyResult applied = WW_INIT(WwApplyResult);
    WwStatusSummary fear = WW_INIT(WwStatusSummary);
    WwTagId holy = tag("holy");
    OK(ww_status_apply_full(world, &application, &applied));
    OK(ww_events_collect(world, WW_EVENT_STATUS_CHANGED));
    OK(ww_entity_set_tags(world, hero, &holy, 1));
    OK(ww_entity_damage(world, hero, NOBODY, 1));
    OK(ww_instance_summary(world, applied.instance, &fear));
    CHECK(fear.suppressed == 1 && fear.stacks == 2);
    OK(ww_entity_set_tags(world, hero, NULL, 0));
    OK(ww_entity_damage(world, hero, NOBODY, 1));
    OK(ww_entity_damage(world, hero, NOBODY, 1));

    const uint32_t changes[] = {WW_STATUS_CHANGE_SUPPRESSED, WW_STATUS_CHANGE_UNSUPPRESSED, WW_STATUS_CHANGE_UNSTACKED,
                                WW_STATUS_CHANGE_REMOVED};
    WwEvent events[COUNT(changes)];
    size_t count = 0;
    OK(ww_events_drain(world, events, sizeof events[0], COUNT(events), &count));
    for (size_t i = 0; i < count; i++) CHECK(events[i].data.status_changed->change == changes[i]);
    CHECK(count == COUNT(changes) && events[3].data.status_changed->reason == WW_REASON_CONSUMED);
}

static void add_one_and_try_to_preview(WwWorld from, WwDamageHook *hit, void *previews) {
    WwHit inner = hit_for(hero, 1);
    WwPreview preview = WW_INIT(WwPreview);
    REFUSED(WW_ERROR_IN_HOOK, "preview", ww_entity_preview_damage(from, &inner, &preview));
    *(uint32_t *)previews += hit->is_preview;
    hit->amount += 1;
}

static void a_preview_runs_hooks_and_tells_them(void) {
    uint32_t previews = 0;
    OK(ww_on_damage_modifier(world, add_one_and_try_to_preview, &previews, NULL));
    WwHit hit = hit_for(hero, 59);
    hit.crit_chance = 0.25;
    hit.given |= WW_HIT_CRIT_CHANCE;
    WwPreview preview = WW_INIT(WwPreview);
    OK(ww_entity_preview_damage(world, &hit, &preview));
    CHECK(preview.least_dealt == 60 && preview.most_dealt == 100 && preview.average_dealt == 70);
    CHECK(preview.least_amount == 60 && preview.most_amount == 119 && preview.average_amount == 74.75);
    CHECK(preview.kill_chance == 0.25 && !preview.is_estimate && previews == 2 && health_of(hero) == 100);
    OK(ww_entity_damage(world, hero, NOBODY, 1));
    CHECK(previews == 2);
    REFUSED(WW_ERROR_NULL_POINTER, "preview", ww_entity_preview_damage(world, &hit, NULL));
}

int main(void) {
    RUN(a_hit_fills_meters_and_a_full_one_applies_its_status);
    RUN(bad_buildup_is_refused);
    RUN(a_tag_from_the_host_suppresses_and_a_trigger_consumes);
    RUN(a_preview_runs_hooks_and_tells_them);
    return summary("mechanics");
}
