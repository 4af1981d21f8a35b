// Lambdas, and how long they live. The sanitizers report one that is freed early or never.
#include <memory>
#include <thread>

#include "duel.hpp"

TEST(Duel, every_kind_of_callback_takes_a_lambda_or_a_c_function) {
    std::string order;
    const auto note = [&order](char letter) { return [&order, letter](const auto &) { order += letter; }; };
    const auto c_note = [](WwWorld, auto *, void *user) { *static_cast<std::string *>(user) += '.'; };
    const WwStepId cover = must(world.find_step("custom:cover"));
    const Subscription all[] = {must(world.on_damage_modifier(note('m'))),
                                must(world.on_damage_modifier(c_note, &order)),
                                must(world.on_custom_step(cover, note('c'))),
                                must(world.on_custom_step(cover, c_note, &order)),
                                must(world.on_damage_resolution(note('r'))),
                                must(world.on_damage_resolution(c_note, &order)),
                                must(world.on_health_changed(note('h'))),
                                must(world.on_health_changed(c_note, &order)),
                                must(world.on_died(note('d'))),
                                must(world.on_died(c_note, &order)),
                                must(world.on_revived(note('v'))),
                                must(world.on_revived(c_note, &order)),
                                must(world.on_pre_heal(note('p'))),
                                must(world.on_pre_heal(c_note, &order)),
                                must(world.on_entity_healed(note('e'))),
                                must(world.on_entity_healed(c_note, &order)),
                                must(world.on_status_changed(note('s'))),
                                must(world.on_status_changed(c_note, &order)),
                                must(world.on_stat_changed(note('t'))),
                                must(world.on_stat_changed(c_note, &order))};
    EXPECT(hero.damage(100) && hero.revive() && hero.heal(1) && hero.apply_status(poison) &&
           hero.set_base_stat(armor, 1));
    EXPECT(order == "m.c.r.h.d.h.v.p.e.s.t.");
}

TEST(Duel, a_hook_changes_its_struct_until_its_scope_ends) {
    {
        const auto halve = must(hero.on_damage_modifier([](WwDamageHook &hit) { hit.amount /= 2; }));
        EXPECT(hero.damage(10) && must(hero.health()) == 95 && ghoul.damage(10) && must(ghoul.health()) == 91);
    }
    EXPECT(hero.damage(10) && must(hero.health()) == 85);
}

TEST(Duel, a_lambda_is_freed_however_its_subscription_ends) {
    const auto token = std::make_shared<int>();
    const auto holder = [&token] {
        return [token, only_moves = std::make_unique<int>()](const WwDied &) { ++*token; };
    };
    EXPECT(!Entity().on_died(holder()) && !world.entity({}).on_died(holder()));
    EXPECT(token.use_count() == 1);

    Subscription first = must(world.on_died(holder())), second = must(ghoul.on_died(holder()));
    first = std::move(second);
    EXPECT(token.use_count() == 2 && ghoul.kill() && *token == 1 && ghoul.despawn());
    first.end();
    EXPECT(token.use_count() == 1);

    must(world.on_died(holder())).detach();
    Subscription outlives = must(world.on_died(holder()));
    EXPECT(hero.kill() && *token == 3 && world.destroy() && token.use_count() == 2);
    outlives.end();
    EXPECT(token.use_count() == 1);
}

TEST(Duel, a_callback_may_end_itself_even_in_a_hook) {
    int calls = 0;
    Subscription hook, handler;
    hook = must(world.on_damage_modifier([&](WwDamageHook &) {
        hook.end();
        calls += 1;
    }));
    handler = must(world.on_health_changed([&](const WwHealthChanged &) {
        handler.end();
        calls += 10;
    }));
    EXPECT(hero.damage(1) && hero.damage(1) && calls == 11);
}

TEST(Duel, a_handler_may_destroy_its_world_and_a_hook_may_not) {
    WwResult in_hook = WW_OK;
    const auto hook = must(world.on_damage_modifier([&](WwDamageHook &) { in_hook = world.destroy().code(); }));
    const auto handler = must(world.on_died([&](const WwDied &) { world = World(); }));
    EXPECT(hero.damage(1) && in_hook == WW_ERROR_IN_HOOK && !world.is_null());
    EXPECT(hero.damage(100) && world.is_null() && !ghoul.health());
}

TEST(Duel, a_world_whose_owner_ends_in_a_hook_is_destroyed_later) {
    const auto token = std::make_shared<int>();
    for (int way = 0; way < 3; way++) {
        World owner = must(World::create()), bystander = must(World::create());
        const Entity target = must(owner.spawn());
        must(owner.on_damage_modifier([&, token](WwDamageHook &) {
            owner = World();
            EXPECT(world.tick(0) && target.health());
        })).detach();
        EXPECT(target.damage(1) && owner.is_null() && token.use_count() == 2);

        if (way == 0) EXPECT(world.tick(0));
        if (way == 1) owner = must(World::create());
        if (way == 2) bystander = World();
        EXPECT(token.use_count() == 1 && target.health().code() == WW_ERROR_INVALID_HANDLE);
    }
}

TEST(Duel, a_subscription_may_end_while_another_thread_fights) {
    std::atomic<bool> is_over{false};
    std::thread fighter([&] {
        while (!is_over) hero.heal(1).ignore();
    });
    int heard_in_all = 0;
    for (int round = 0; round < 20; round++) {
        const auto heard = std::make_unique<std::atomic<int>>(0);
        const auto listening =
            must(world.on_entity_healed([count = heard.get()](const WwEntityHealed &) { ++*count; }));
        while (*heard == 0) std::this_thread::yield();
        heard_in_all += *heard;
    }
    is_over = true;
    fighter.join();
    EXPECT(heard_in_all >= 20);
}

TEST(Duel, notifications_are_drained) {
    std::vector<WwEvent> events;
    EXPECT(world.collect(WW_EVENT_DAMAGE_RESOLUTION | WW_EVENT_DIED) && world.set_tracing(true));
    EXPECT(hero.damage(100) && must(world.drain(events)) == 2 && events[1].data.died->target_user_id == 1);
    EXPECT(events[0].data.damage_resolution->trace_count == 6 && world.drain(events) && events.empty());
}
