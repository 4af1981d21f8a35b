use super::*;

fn amount(value: f64) -> Amount {
    Amount::from_f64(value).unwrap()
}

#[test]
fn a_written_half_of_a_millionth_rounds_away_from_zero() {
    for whole in [0, 1, 2, 7, 100, 4096, 999_999_999] {
        for millionths in (0..1_000_000).step_by(997) {
            let below = whole * SCALE + millionths;
            for (digit, expected) in [(4, below), (5, below + 1)] {
                let value: f64 = format!("{whole}.{millionths:06}{digit}").parse().unwrap();
                // Near 10^9 the seventh decimal is past what a `f64` can tell apart.
                if digit == 5 || whole < 1_000_000 {
                    assert_eq!((amount(value).0, amount(-value).0), (expected, -expected), "{value}");
                }
            }
        }
    }
}

#[test]
fn the_shortcut_for_usual_numbers_gives_what_the_long_way_does() {
    let mut shortcuts = 0;
    for whole in [0, 1, 179, 4096, 9_999_999, 10_000_000, 999_999_999] {
        for millionths in (0..1_000_000).step_by(9_973) {
            for part in [0.0, 0.1, 0.48, 0.489, 0.49, 0.493, 0.499, 0.5, 0.501, 0.505, 0.507, 0.51, 0.52, 0.9] {
                let value = f64::from(whole) + (f64::from(millionths) + part) / 1e6;
                assert_eq!([value, -value].map(Amount::from_f64), [value, -value].map(Amount::from_any_f64), "{value}");
                shortcuts += u32::from(Amount::from_usual_f64(value).is_some());
            }
        }
    }
    assert!(shortcuts > 2_000);
}

#[test]
fn large_whole_numbers_convert_exactly_both_ways() {
    for whole in [1_000_000_001_i64, 123_456_789_013, 999_999_999_999] {
        assert_eq!(amount(whole as f64), Amount::whole(whole));
        assert_eq!(Amount::whole(whole).to_f64(), whole as f64);
    }
}

#[test]
fn too_large_saturates_and_not_finite_is_refused() {
    assert_eq!((amount(f64::MAX), amount(-3.4e38)), (Amount::MAX, -Amount::MAX));
    assert_eq!([f64::NAN, f64::INFINITY, f64::NEG_INFINITY].map(Amount::from_f64), [None; 3]);
    assert_eq!(Amount::MAX + Amount::MAX, Amount::MAX);
    assert_eq!(-Amount::MAX - Amount::MAX, -Amount::MAX);
    assert_eq!(Amount::MAX * -Amount::MAX, -Amount::MAX);
    assert_eq!(Amount::MAX.times(u32::MAX), Amount::MAX);
}

#[test]
fn products_round_halves_away_from_zero_in_64_and_in_128_bits() {
    let half = amount(0.5);
    assert_eq!((Amount(3) * half, Amount(-3) * half), (Amount(2), Amount(-2)));
    assert_eq!((Amount(LIMIT - 1) * half, Amount(1 - LIMIT) * half), (Amount(LIMIT / 2), Amount(-LIMIT / 2)));
    assert_eq!((mul_div(4, 1, 3), mul_div(5, 1, 3), mul_div(-5, 1, 3)), (1, 2, -2));
}

#[test]
fn rounding_modes() {
    let all = |mode: Rounding| [2.5, 2.4, 2.0, -2.5].map(|value| mode.apply(amount(value)).to_f64());
    assert_eq!(all(Rounding::None), [2.5, 2.4, 2.0, -2.5]);
    assert_eq!(all(Rounding::Round), [3.0, 2.0, 2.0, -3.0]);
    assert_eq!(all(Rounding::Floor), [2.0, 2.0, 2.0, -3.0]);
    assert_eq!(all(Rounding::Ceil), [3.0, 3.0, 2.0, -2.0]);
}

#[test]
fn the_carry_makes_every_mode_add_up() {
    for mode in [Rounding::Round, Rounding::Floor, Rounding::Ceil] {
        let mut carry = Amount::ZERO;
        assert_eq!((0..10).map(|_| mode.with_carry(amount(0.4), &mut carry)).sum::<Amount>(), Amount::whole(4));
    }
    let mut carry = amount(-0.5);
    assert_eq!((Rounding::Round.with_carry(Amount::ZERO, &mut carry), carry), (Amount::ZERO, amount(-0.5)));
}

#[test]
fn prints_the_exact_decimal() {
    assert_eq!([0.0, 100.0, -0.25, 0.000001].map(|value| amount(value).to_string()), ["0", "100", "-0.25", "0.000001"]);
}
