// Saves, reloading, snapshots and replication.
#include "duel.hpp"

TEST(Duel, a_save_loads_onto_another_entity) {
    std::string save;
    EXPECT(hero.damage(30) && hero.apply_status(poison) && hero.save(save) && save.size() == std::strlen(save.c_str()));
    EXPECT(!ghoul.load(std::string_view(save).substr(0, 20)) && must(ghoul.health()) == 100);
    EXPECT(ghoul.load(save) && must(ghoul.health()) == 70 && must(ghoul.has_status(poison)));
}

TEST(Duel, rules_are_reloaded_from_text_or_compiled) {
    EXPECT(world.reload(R"({"archetypes": {"ghoul": {"stats": {"armor": 6}}}})") && must(ghoul.stat(armor)) == 6);
    EXPECT(world.reload("{").code() == WW_ERROR_INVALID_RULES);
    EXPECT(world.reload(must(Rules::create(RULES))) && must(ghoul.stat(armor)) == 1);
}

TEST(Duel, a_snapshot_restores_the_hash) {
    std::vector<uint8_t> bytes;
    const uint64_t before = must(world.hash());
    EXPECT(world.snapshot(bytes) && hero.damage(5) && must(world.hash()) != before);
    EXPECT(world.restore(bytes) && must(world.hash()) == before && must(hero.health()) == 100);
    EXPECT(world.set_epoch(41) && must(world.epoch()) == 41);
}

TEST(Duel, a_replica_follows_its_authority) {
    const World client = must(World::create(RULES));
    const Entity replica = must(client.spawn());
    EXPECT(replica.begin_replica() && must(replica.is_replica()) && !must(hero.is_replica()));
    std::vector<WwEntity> changed;
    std::vector<uint8_t> state;
    EXPECT(must(world.take_changed(changed)) == 2 && hero.damage(25) && world.take_changed(changed));
    EXPECT(changed == std::vector{hero.handle()} && hero.write_replica(state));
    EXPECT(must(replica.apply_replica(state)) && !must(replica.apply_replica(state)) && must(replica.health()) == 75);
    EXPECT(replica.damage(1).code() == WW_ERROR_NOT_AUTHORITY);
}
