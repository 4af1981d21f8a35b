//! Calls that deal a hit.

use super::World;
use crate::base::{Amount, Result, apart, rarely};
use crate::model::{Entity, Hit, HitResult, Part, Prevented, RecentHit, TraceStep, Unread, Volley};
use crate::query::{Cause, HitContext};
use crate::store::Store;

impl World {
    /// Deals a hit at once. An outcome such as `evaded` is a result, not an error.
    pub fn damage(&mut self, hit: &Hit<'_>) -> Result<HitResult> {
        self.damage_inline::<false, _>(*hit)
    }

    /// For a caller that knows much of the request as it is compiled. With `PARTS`, it is given parts or takes its preset's.
    #[inline(always)]
    pub(crate) fn damage_inline<const PARTS: bool, T: From<HitResult>>(&mut self, hit: Hit<'_>) -> Result<T> {
        self.store.log.admit()?;
        if let Err(error) = hit.check_values(&self.store.rules.names) {
            return Err(self.check_parties_and_names(&apart(hit)).err().unwrap_or(error));
        }
        let result = match self.store.deal_if_plain::<PARTS>(&hit, &Cause::HOST, &mut Amount::default()) {
            Some(result) => T::from(result),
            None => self.check_and_deal(&apart(hit))?.into(),
        };
        self.finish_job();
        self.deliver();
        Ok(result)
    }

    #[cold]
    #[inline(never)]
    fn check_and_deal(&mut self, hit: &Hit<'_>) -> Result<HitResult> {
        self.check_parties_and_names(hit)?;
        Ok(self.deal_any(hit, &Cause::HOST, &mut Amount::default()).expect("its ids have been checked"))
    }

    /// Within a batch, deals as many of the volley's hits as it can do faster than [`World::damage`].
    #[inline(always)]
    pub(crate) fn damage_volley(&mut self, volley: &mut impl Volley<Hit<'static>, HitResult>) {
        self.store.deal_while_unheard(volley);
        while self.store.deal_while_plain(volley) {
            self.finish_job();
        }
    }

    /// For the commonest call, which gives only an amount that has been checked.
    #[inline(always)]
    pub(crate) fn damage_by_amount(&mut self, target: Entity, source: Option<Entity>, amount: Amount) -> Result<()> {
        #[inline(never)]
        fn heard(world: &mut World, target: Entity, source: Option<Entity>, amount: Amount) -> Result<()> {
            world.damage_inline::<false, Unread>(Hit { source, ..Hit::on(target).amount(amount) }).map(drop)
        }
        self.store.entities.vitals.prefetch(target.0.index());
        let hit = Hit { source, ..Hit::on(target).amount(amount) };
        if self.store.log.admits_freely() && self.store.deal_if_unheard(&hit).is_some() {
            return Ok(());
        }
        rarely();
        heard(self, target, source, amount)
    }

    /// As [`World::damage`], and replaces the contents of `trace` with the amount before and after each step that the
    /// hit reached.
    pub fn damage_traced(&mut self, hit: &Hit<'_>, trace: &mut Vec<TraceStep>) -> Result<HitResult> {
        self.damage_watched(hit, &Cause::TRACED, |store, _, _| trace.clone_from(&store.hits.trace))
    }

    /// As [`World::damage`], and replaces the contents of `parts` with each of the hit's types and the amount of it that left
    /// the pipeline. A prevented hit has none.
    pub fn damage_with_parts(&mut self, hit: &Hit<'_>, parts: &mut Vec<Part>) -> Result<HitResult> {
        self.damage_watched(hit, &Cause::HOST, |store, hit, outcome| {
            store.final_parts(hit, outcome)[..].clone_into(parts)
        })
    }

    /// `watch` sees the hit once it has been computed.
    fn damage_watched(
        &mut self,
        hit: &Hit<'_>,
        cause: &Cause,
        watch: impl FnOnce(&Store, &HitContext<'_>, Result<Amount, Prevented>),
    ) -> Result<HitResult> {
        self.change(|world| {
            world.check_hit(hit)?;
            let (mut context, outcome) = world.compute_only(hit, cause);
            watch(&world.store, &context, outcome);
            let result = world.commit(&mut context, outcome);
            world.run_deferred(0);
            Ok(result)
        })
    }

    /// Makes every DamageResolution carry a trace, for a debugger. It changes no result.
    pub fn set_tracing(&mut self, tracing: bool) {
        self.store.hits.is_tracing = tracing;
    }

    /// The entity's last `combat.recent_damage` hits, oldest first.
    pub fn recent_hits(&self, entity: Entity) -> Result<impl ExactSizeIterator<Item = &RecentHit> + Clone> {
        self.store.entities.check("entity", entity).map(|_| self.store.entities.extras(entity).recent.iter())
    }

    pub(super) fn check_hit(&self, hit: &Hit<'_>) -> Result<()> {
        self.check_parties_and_names(hit)?;
        hit.check_values(&self.store.rules.names)
    }

    /// A mistake in these is reported before one in a value.
    fn check_parties_and_names(&self, hit: &Hit<'_>) -> Result<()> {
        self.store.entities.check_authority("target", hit.target)?;
        self.store.entities.check_source(hit.source)?;
        hit.check_names(&self.store.rules.names)
    }
}
