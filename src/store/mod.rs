//! The state of a world, apart from all behaviour.

mod admission;
mod changes;
mod clock;
mod cues;
mod details;
mod directory;
mod entities;
mod extras;
mod following;
mod hit_buffers;
mod instance_index;
mod instances;
mod jobs;
mod log;
mod modifier_totals;
mod modifiers;
mod overlays;
mod plans;
mod pools;
mod provenance;
mod queued_hits;
mod reporter;
mod sets;
mod sheets;
mod sources;
mod teams;
mod transitions;
mod warnings;

use std::sync::Arc;

pub(crate) use self::{
    admission::*, changes::*, clock::*, cues::*, details::*, directory::*, entities::*, extras::*, following::*,
    hit_buffers::*, instance_index::*, instances::*, jobs::*, log::*, modifier_totals::*, modifiers::*, overlays::*,
    plans::*, pools::*, provenance::*, queued_hits::*, reporter::*, sets::*, sheets::*, sources::*, teams::*,
    transitions::*,
};
use crate::base::Dice;
use crate::rules::Rules;

pub(crate) struct Store {
    pub rules: Arc<Rules>,
    pub clock: Clock,
    pub dice: Dice,
    pub entities: Entities,
    pub sheets: Sheets,
    pub instances: Instances,
    pub queued_hits: QueuedHits,
    pub hits: HitBuffers,
    pub jobs: Jobs,
    pub log: EventLog,
    pub replication: Replication,
    pub warnings: Vec<String>,
    pub warnings_left_out: u64,
}

impl Store {
    pub(crate) fn new(rules: Arc<Rules>, seed: u64) -> Self {
        Self {
            clock: Clock::new(),
            dice: Dice::new(seed),
            entities: Entities::new(),
            sheets: Sheets::new(&rules),
            instances: Instances::new(),
            queued_hits: QueuedHits::default(),
            hits: HitBuffers::default(),
            jobs: Jobs::new(&rules),
            log: EventLog::default(),
            replication: Replication::default(),
            warnings: Vec::new(),
            warnings_left_out: 0,
            rules,
        }
    }
}
