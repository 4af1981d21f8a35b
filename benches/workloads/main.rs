//! `cargo xtask bench`: criterion times each workload, and then the claims are measured as ratios and counts.

#![allow(unsafe_code, reason = "the workloads call the C interface")]

mod army;
mod state;

use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};

use army::{Frame, Hits, Refreshes, Victims, Workload};
use state::{Copy100Kb, Listing, Rewind};

const UNITS: usize = 10_000;
const MOST_BYTES_PER_UNIT: usize = 320;

fn main() {
    let criterion = Criterion::default().warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
    let mut criterion = criterion.configure_from_args();
    let mut time = |group: &str, name: &str, elements: usize, make: &dyn Fn() -> Box<dyn Workload>| {
        let mut workload = None;
        let mut group = criterion.benchmark_group(group);
        group.throughput(Throughput::Elements(elements as u64));
        group.bench_function(name, |bencher| {
            let workload = workload.get_or_insert_with(make);
            bencher.iter(|| workload.run());
        });
        workload.inspect(|workload| workload.check());
    };
    for (units, dots) in [(UNITS, 1), (UNITS, 3), (10 * UNITS, 1)] {
        time("frame", &format!("{units} units, {dots} DoT"), 1, &|| Box::new(Frame::new(units, dots, false)));
    }
    for units in [UNITS / 10, UNITS, 10 * UNITS] {
        time("idle", &format!("{units} units"), 1, &|| Box::new(Frame::new(units, 0, false)));
    }
    for (name, victims, batched) in [
        ("batched", Victims::Plain, true),
        ("batched, armor", Victims::Armored, true),
        ("batched, lifesteal", Victims::Drained, true),
        ("batched, formula and condition", Victims::Oiled, true),
        ("one call each", Victims::Plain, false),
        ("one call each, armor", Victims::Armored, false),
    ] {
        time("hit", name, UNITS, &|| Box::new(Hits::new(UNITS, victims, batched)));
    }
    time("refresh", "batched", UNITS, &|| Box::new(Refreshes::new(UNITS)));
    time("state", "snapshot and restore", 1, &|| Box::new(Rewind::new()));
    criterion.final_summary();

    println!();
    compare(
        "An idle frame, 100,000 units to 1,000",
        Frame::new(100_000, 0, false),
        Frame::new(1_000, 0, false),
        100_000,
    );
    compare(
        "A frame of DoTs, 100,000 units to 10,000",
        Frame::new(100_000, 1, false),
        Frame::new(10_000, 1, false),
        120,
    );
    let [oiled, armored] = [Victims::Oiled, Victims::Armored].map(|victims| Hits::new(UNITS, victims, true));
    compare("A hit with a formula and a condition, to a plain one on armor", oiled, armored, 5);
    compare(
        "A snapshot and a restore, 1,000 units with three statuses, to a copy of 100 kB",
        Rewind::new(),
        Copy100Kb::new(),
        50,
    );
    compare("Changing and listing 100 units, of 100,000 to of 1,000", Listing::new(100_000), Listing::new(1_000), 100);
    state::print_sizes();
    for (units, same_phase) in [(UNITS, false), (10 * UNITS, false), (UNITS, true)] {
        memory(units, same_phase);
    }
}

/// Times two workloads in interleaved rounds, so that both meet the same noise, and prints the ratio.
fn compare(title: &str, mut first: impl Workload, mut second: impl Workload, runs_per_round: u32) {
    let round = |workload: &mut dyn Workload| {
        let start = Instant::now();
        (0..runs_per_round).for_each(|_| workload.run());
        start.elapsed().as_secs_f64()
    };
    let mut ratios: Vec<_> = (0..101).map(|_| round(&mut first) / round(&mut second)).collect();
    first.check();
    second.check();
    ratios.sort_by(f64::total_cmp);
    println!(
        "{title}: {:.2} times the time (middle half of 101 rounds: {:.2} to {:.2})",
        ratios[50], ratios[25], ratios[75]
    );
}

/// Counts all the heap that a warm world holds, its rules and the spare room in its tables included.
fn memory(units: usize, same_phase: bool) {
    let mut army = None;
    let held = allocation_counter::measure(|| {
        let mut frame = Frame::new(units, 1, same_phase);
        (0..120).for_each(|_| frame.run());
        frame.check();
        army = Some(frame.army);
    });
    let bytes = (held.bytes_current as usize - army.map_or(0, |army| army.bytes_for_handles())) / units;
    let phases = if same_phase { "all in one phase" } else { "random phases" };
    println!("A unit with one DoT, {units} units, {phases}: {bytes} bytes (at most {MOST_BYTES_PER_UNIT})");
    assert!(bytes <= MOST_BYTES_PER_UNIT);
}
