use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;
use crate::base::Time;

/// A length of time from one unit to several times the span of the outer ring, each size as likely as another.
fn any_span(random: &mut Pcg32, most_bits: u32) -> Time {
    Time::from_units((random.next_u64() >> (63 - random.next_u32() % most_bits)) as i64)
}

#[test]
fn timers_fall_due_as_they_would_from_a_sorted_list() {
    for seed in 0..40 {
        let mut random = Pcg32::new(seed, 0);
        let mut wheel = Wheel::new();
        let mut timers: Vec<_> = (0..48).map(|owner| (wheel.create(owner, owner.into()), None)).collect();
        let (mut now, mut fired) = (Time::ZERO, 0);
        for _ in 0..2_000 {
            let owner = random.next_u32() % 48;
            let (timer, expected) = &mut timers[owner as usize];
            match random.next_u32() % 8 {
                0 => {
                    wheel.destroy(*timer);
                    (*timer, *expected) = (wheel.create(owner, owner.into()), None);
                }
                1 => {
                    now = now + any_span(&mut random, 44);
                    let due =
                        timers.iter_mut().map(|(_, deadline)| deadline.take_if(|it: &mut Deadline| it.moment <= now));
                    let mut due: Vec<_> =
                        due.zip(0..).filter_map(|(deadline, owner)| Some((deadline?, owner))).collect();
                    due.sort();
                    assert_eq!(
                        std::iter::from_fn(|| wheel.pop(now)).map(|it| (it.deadline, it.owner)).collect::<Vec<_>>(),
                        due,
                        "seed {seed}"
                    );
                    fired += due.len();
                }
                _ => {
                    let phase = [Phase::Tick, Phase::Regeneration, Phase::Expiry][random.next_u32() as usize % 3];
                    wheel.set(
                        *timer,
                        *expected.insert(Deadline::new(now + any_span(&mut random, 45), phase, u64::from(owner % 3))),
                    );
                }
            }
        }
        assert!(fired > 500);
    }
}

#[test]
fn timers_at_the_edges_of_each_ring_fall_due_at_their_moment() {
    for start in [0, 1, RING - 1, RING, RING * RING - 1] {
        for distance in [1, RING - 1, RING, RING + 1, RING * RING - RING, RING * RING, 2 * RING * RING + 1] {
            let moment = |slot: u64| Time::from_units((slot << SLOT_BITS) as i64);
            let mut wheel = Wheel::new();
            assert_eq!(wheel.pop(moment(start)), None);
            let (timer, deadline) = (wheel.create(7, 0), Deadline::new(moment(start + distance), Phase::Tick, 0));
            wheel.set(timer, deadline);
            assert_eq!(wheel.pop(deadline.moment - Time::from_units(1)), None);
            assert_eq!(wheel.pop(deadline.moment), Some(Due { deadline, owner: 7 }), "{start} + {distance}");
        }
    }
}

#[test]
fn setting_a_timer_again_and_again_within_one_slot_takes_no_more_room() {
    let mut wheel = Wheel::new();
    let (timer, deadline) = (wheel.create(0, 0), Deadline::new(Time::millis(1), Phase::Tick, 0));
    for _ in 0..10_000 {
        wheel.set(timer, deadline);
    }
    assert!(wheel.late.capacity() < 16);
    assert_eq!((wheel.pop(Time::seconds(1)), wheel.pop(Time::seconds(1))), (Some(Due { deadline, owner: 0 }), None));
}
