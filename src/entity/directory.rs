//! Finding an entity by its `user_id`. A world keeps this index only from its first need of it.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Entities, Entity, Party};

#[derive(Default)]
pub(super) struct Directory {
    /// Those with a `user_id` other than 0. Several may share one.
    parties: HashTable<Party>,
    hasher: DefaultHashBuilder,
}

impl Directory {
    pub(super) fn add(&mut self, party: Party) {
        if party.user_id != 0 {
            let hash = |party: &Party| self.hasher.hash_one(party.user_id);
            self.parties.insert_unique(hash(&party), party, hash);
        }
    }

    pub(super) fn remove(&mut self, party: Party) {
        if let Ok(entry) = self.parties.find_entry(self.hasher.hash_one(party.user_id), |other| *other == party) {
            entry.remove();
        }
    }
}

impl Entities {
    /// The first to have spawned, of those that have it. Nobody has 0.
    pub(crate) fn with_user_id(&mut self, user_id: u64) -> Option<Entity> {
        let directory = self.directory.take().unwrap_or_else(|| {
            let mut directory = Directory::default();
            self.all().for_each(|entity| directory.add(self.party(entity)));
            directory
        });
        let namesakes = directory.parties.iter_hash(directory.hasher.hash_one(user_id));
        let found =
            namesakes.filter(|party| party.user_id == user_id).min_by_key(|party| self.record(party.entity).order);
        let found = found.map(|party| party.entity);
        self.directory = Some(directory);
        found
    }
}
