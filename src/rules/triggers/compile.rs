//! Triggers: at the top of the rules, and on archetypes, presets and statuses.

use hashbrown::HashSet;

use crate::base::{
    AbilityId, Amount, ArchetypeId, HitId, SortSeldom, StatusId, StepId, Table, Time, TriggerId, When, limits,
};
use crate::document::{Field, Name, quoted};
use crate::formula::{Site, Uses, Value};
use crate::rules::*;

const ALWAYS_OFFERED: Uses = Uses::PARTIES.union(Uses::OWNER).union(Uses::OTHER).union(Uses::ROLL);

/// The tables whose rows have triggers.
pub(crate) struct Homes<'a> {
    pub archetypes: &'a mut Table<ArchetypeId, Archetype>,
    pub presets: &'a mut Table<HitId, Preset>,
    pub statuses: &'a mut Table<StatusId, Status>,
}

impl Compiler<'_> {
    /// Compiles them all, and gives each row its list.
    pub(crate) fn triggers(&mut self, file: &RulesFile, homes: Homes<'_>) -> Triggers {
        let (Homes { archetypes, presets, statuses }, names) = (homes, self.names);
        let mut all = Triggers { step: names.get(TRIGGER_STEP), ..Triggers::default() };
        let top = self.list(Home::Top, &file.triggers, &mut all, statuses);
        for (name, it) in file.archetypes.items() {
            let Some(id) = names.get(&name.text) else { continue };
            archetypes[id].triggers = self.list(Home::Archetype(id), &it.triggers, &mut all, statuses).after(&top);
        }
        archetypes.of_mut(None).triggers = top;
        for (name, it) in file.hits.items() {
            let Some(id) = names.get(&name.text) else { continue };
            presets[id].triggers = self.list(Home::Preset(id), &it.triggers, &mut all, statuses);
        }
        for (name, it) in file.statuses.items() {
            let Some(id) = names.get(&name.text) else { continue };
            let (list, status) = (self.list(Home::Status(id), &it.triggers, &mut all, statuses), &mut statuses[id]);
            let mut effects = list.ids.iter().flat_map(|&trigger| &all[trigger].effects);
            status.revives = effects.any(|effect| matches!(effect.action, Action::Revive(_)));
            status.status_flags |= StatusFlags::HIT_TRIGGERS.when(list.hears.intersects(Events::OF_HITS));
            all.of_statuses |= list.hears;
            status.triggers = list;
        }
        for (name, it) in file.abilities.items().iter().filter(|it| !it.1.effects.items().is_empty()) {
            let Some(id) = names.get(&name.text) else { continue };
            all.homes.insert(Home::Ability(id), all.all.len()..all.all.len() + 1);
            all.add(self.effects_of_ability(id, &it.effects, statuses));
        }
        all.pools.sort_seldom_by_key(|it| names.rank(it.0));
        self.inherit_triggers(file, presets);
        for id in names.ids::<StatusId>() {
            statuses[id].is_plain &= !all.heard[0].intersects(Events::BEFORE_STATUS);
        }
        all
    }

    fn inherit_triggers(&mut self, file: &RulesFile, presets: &mut Table<HitId, Preset>) {
        let mut order = crate::base::TopologicalOrder::new(self.names.count::<HitId>());
        for &id in order.run(self.names.ids(), |id| presets[id].extends.into_iter(), |_, _| {}) {
            let list = std::mem::take(&mut presets[id].triggers).after(&presets.of(presets[id].extends).triggers);
            if list.ids.len() <= limits::TRIGGERS {
                presets[id].triggers = list;
            } else if let Some((name, _)) = file.hits.items().iter().find(|it| self.names.get(&it.0.text) == Some(id)) {
                let limit = format_args!("the limit of {}", limits::TRIGGERS);
                self.report.error(name.at, format_args!("with those that it inherits, its triggers are past {limit}"));
            }
        }
    }

    fn list(
        &mut self,
        home: Home,
        written: &Field<Vec<WrittenTrigger>>,
        all: &mut Triggers,
        statuses: &Table<StatusId, Status>,
    ) -> TriggerList {
        let (mut list, mut seen, start) = (TriggerList::default(), HashSet::new(), all.all.len());
        for file in at_most(written.items(), limits::TRIGGERS, "trigger", |it| it.at, self.report) {
            if let Some(name) = file.name().value.as_ref().filter(|name| !seen.insert(name.text.to_lowercase())) {
                self.report.error(name.at, format_args!("the trigger {} is repeated", quoted(&name.text)));
            }
            let Some(trigger @ Trigger { on, topic, of, .. }) = self.trigger(home, file, statuses) else { continue };
            list.ids.push(TriggerId::at(all.all.len()));
            list.hears |= on.when(of.intersects(Ties::OWNER));
            list.channels.extend(of.difference(Ties::OWNER).iter().map(|tie| Channel { on, topic, tie }));
            all.add(trigger);
        }
        make_set(&mut list.channels);
        let chances = |on: Events| -> Option<Vec<Amount>> {
            let hearing = all.all[start..].iter().filter(|it| it.on.intersects(on) && it.of.intersects(Ties::OWNER));
            hearing.map(Trigger::only_chance).collect()
        };
        list.chances = chances(Events::HIT_DEALT).zip(chances(Events::HIT_DEALT | Events::CRIT_DEALT)).map(Into::into);
        all.homes.extend(Some((home, start..all.all.len())).filter(|it| !it.1.is_empty()));
        list
    }

    fn trigger(&mut self, home: Home, file: &WrittenTrigger, statuses: &Table<StatusId, Status>) -> Option<Trigger> {
        let On { row, name } = file.on().value.as_ref()?;
        let of = file.of().get::<Option<To>>().flatten().and_then(To::group).unwrap_or(Ties::OWNER);
        self.check_place(home, row.event, of, file);
        let of_instance = (Uses::THIS | Uses::APPLIER).when(matches!(home, Home::Status(_)));
        let offers = row.offers | of_instance | ALWAYS_OFFERED;
        let cooldown = file.cooldown().get().unwrap_or_default();
        if cooldown == Time::ZERO {
            file.clock().has_no_effect(self.report, "on a trigger with no cooldown");
        }
        if let (Some(at), Some([])) = (file.effects().at, file.effects().value.as_deref()) {
            self.report.warn(at, "the trigger does nothing with an empty list");
        }
        let tags =
            self.hit_filter(file.tags(), "the trigger never fires with an empty list; leave it out for any event");
        let when = file.when().value.as_ref().and_then(|source| self.formula(source, Site::Trigger(offers)));
        let converts = file.effects().items().iter().find(|it| it.verb().value == Some(Verb::Convert));
        if let Some(effect) = converts.filter(|_| row.event == Events::BEFORE_HIT_TAKEN && file.step().at.is_none()) {
            let cure = r#"Give the trigger one, such as "resistance"."#;
            self.report.error(
                effect.at,
                format_args!(r#""convert" needs a "step" here, since the default is past resistance. {cure}"#),
            );
        }
        Some(Trigger {
            home,
            on: row.event,
            topic: name.as_ref().and_then(|name| match row.event {
                Events::SIGNAL => self.names.resolve(name, self.report).map(Topic::Signal),
                _ => self.names.resolve(name, self.report).map(Topic::Pool),
            }),
            position: self.position(row.event, file.step()) as u8,
            of,
            tags,
            chains: file.chains().get().unwrap_or(row.chains),
            when: when.map(|when| when.formula),
            cooldown,
            clock: self.id(file.clock()),
            chance: self.value(file.chance(), Site::Trigger(offers)).unwrap_or(Value::Fixed(Amount::ONE)),
            effects: self.effects(file.effects(), row.event, offers, statuses),
            label: file.label(),
        })
    }

    fn effects(
        &mut self,
        list: &Field<Vec<WrittenEffect>>,
        on: Events,
        offers: Uses,
        statuses: &Table<StatusId, Status>,
    ) -> Vec<Effect> {
        let list = at_most(list.items(), limits::EFFECTS, "effect", |it| it.at, self.report);
        list.iter().filter_map(|it| self.effect(it, on, offers, statuses)).collect()
    }

    fn effects_of_ability(
        &mut self,
        id: AbilityId,
        list: &Field<Vec<WrittenEffect>>,
        statuses: &Table<StatusId, Status>,
    ) -> Trigger {
        let (topic, position, tags, chains, when, cooldown, clock) = Default::default();
        let (home, on, chance, label) =
            (Home::Ability(id), Events::empty(), Value::Fixed(Amount::ONE), Label { name: None, digest: 0 });
        let effects = self.effects(list, on, ALWAYS_OFFERED, statuses);
        Trigger {
            home,
            on,
            topic,
            position,
            of: Ties::OWNER,
            tags,
            chains,
            when,
            cooldown,
            clock,
            chance,
            effects,
            label,
        }
    }

    /// Refuses an event that could never reach the trigger where it stands.
    fn check_place(&mut self, home: Home, on: Events, of: Ties, file: &WrittenTrigger) {
        let (word, is_preset) = (quoted(on.row().word), matches!(home, Home::Preset(_)));
        let mut refuse = |at: Option<_>, cause| at.into_iter().for_each(|at| self.report.error(at, &cause));
        if is_preset && !Events::OF_PRESETS.contains(on) {
            let words = Vec::from_iter(Events::OF_PRESETS.iter().map(|event| quoted(event.row().word))).join(", ");
            refuse(file.on().at, format!("a preset's triggers hear only its own hit, on the source's side: {words}"));
        } else if Events::OF_INSTANCES.contains(on) && !matches!(home, Home::Status(_)) {
            refuse(file.on().at, format!("{word} happens to an instance. Put this trigger on a status."));
        } else if of != Ties::OWNER && is_preset {
            refuse(file.of().at, "a preset's triggers hear only its own hit".into());
        } else if of != Ties::OWNER && Events::OF_INSTANCES.contains(on) {
            refuse(file.of().at, format!("only the instance itself hears its {word}"));
        } else if Events::UNTAGGED.contains(on) {
            refuse(file.tags().at, format!("{word} has no hit, heal, status or ability whose tags could match"));
        }
    }

    fn position(&mut self, on: Events, step: &Field<Name>) -> usize {
        if !Events::BEFORE_HIT.contains(on) {
            step.has_no_effect(self.report, r#"unless the event is "before_hit_dealt" or "before_hit_taken""#);
            return 0;
        }
        let step = match &step.value {
            Some(name) if name.text.eq_ignore_ascii_case("landing") => None,
            Some(name) => self.step_to_precede(name),
            None if on == Events::BEFORE_HIT_DEALT => self.pipeline.order().first().copied(),
            None => Some(StepId::SHIELD),
        };
        step.and_then(|id| self.pipeline.only(id).pop()).unwrap_or(LANDING)
    }

    /// Like any built-in step, a custom one may be taken out of the pipeline while triggers still name it.
    fn step_to_precede(&mut self, name: &Name) -> Option<StepId> {
        let id = self.names.get(&name.text).filter(|_| !name.text.eq_ignore_ascii_case(TRIGGER_STEP));
        let known = self.names.of(crate::base::NameKind::Step).iter().filter(|&it| it != TRIGGER_STEP);
        if id.is_none() && custom_name(&name.text).is_some() {
            let (step, hint) = (quoted(&name.text), self.report.suggest(&name.text, known));
            self.report
                .warn(name.at, format_args!("the pipeline has no step {step}, so this runs at the landing.{hint}"));
        } else if id.is_none() {
            self.report.unknown(name.at, "step", &name.text, known.chain(["landing"]));
        }
        id
    }
}

impl TriggerList {
    fn after(self, inherited: &Self) -> Self {
        let mut channels = [self.channels, inherited.channels.clone()].concat();
        make_set(&mut channels);
        let chances = inherited
            .chances
            .as_ref()
            .zip(self.chances)
            .map(|(first, own)| [0, 1].map(|it| [&first[it][..], &own[it]].concat()));
        Self { ids: [&inherited.ids[..], &self.ids].concat(), hears: self.hears | inherited.hears, channels, chances }
    }
}

impl Trigger {
    /// Its chance, if that is rolled, and nothing else decides whether it fires for a hit between two.
    fn only_chance(&self) -> Option<Amount> {
        let needs_group = matches!(&self.effects[..], [only] if only.group().is_some());
        self.chance
            .fixed()
            .filter(|&chance| chance.is_positive() && chance < Amount::ONE)
            .filter(|_| self.tags.is_none() && self.when.is_none() && self.cooldown == Time::ZERO && !needs_group)
    }
}

impl Triggers {
    fn add(&mut self, trigger: Trigger) {
        let (on, listens) = (trigger.on, trigger.of != Ties::OWNER);
        self.heard = [self.heard[0] | on, self.heard[1] | on.when(trigger.chains)];
        self.of_others |= on.when(listens);
        self.positions |= u64::from(Events::BEFORE_HIT.intersects(on)) << trigger.position;
        self.needs_teams |=
            listens || trigger.effects.iter().any(|it| it.group().is_some_and(|it| it.within.is_none()));
        self.changes_parts |= trigger.effects.iter().any(Effect::changes_parts);
        if let Some(Topic::Pool(pool)) = trigger.topic {
            match self.pools.iter_mut().find(|it| it.0 == pool) {
                Some((_, heard)) => *heard |= on,
                None => self.pools.push((pool, on)),
            }
        }
        self.all.push(trigger);
    }
}
