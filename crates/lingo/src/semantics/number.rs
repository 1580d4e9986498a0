//! Numbers to text and back.

/// Director shows no more digits than this, and turns to an exponent where it would need them.
const SIGNIFICANT_DIGITS: usize = 15;
const LEAST_WITH_EXPONENT: f64 = 1e15;

/// The number that the whole of `text` spells. Blanks may lead; nothing may follow; empty is 0.
pub fn parse_float(text: &str) -> Option<f64> {
    let digits = text.trim_ascii_start();
    let is_numeric = |byte: u8| byte.is_ascii_digit() || b"+-.eE".contains(&byte);
    match text {
        "" => Some(0.0),
        _ if digits.bytes().all(is_numeric) => digits.parse().ok(),
        _ => None,
    }
}

/// The nearest integer, with halves away from zero, wrapped to 32 bits.
pub fn round(number: f64) -> i32 {
    libm::round(number) as i64 as i32
}

/// With `precision` decimals. A negative precision leaves out the zeros at the end.
pub fn format_float(number: f64, precision: i32) -> String {
    if !number.is_finite() {
        let name = if number < 0.0 { "-INF" } else { "INF" };
        return if number.is_nan() { "NAN" } else { name }.into();
    }
    if number.abs() >= LEAST_WITH_EXPONENT {
        return format!("{number:.*e}", SIGNIFICANT_DIGITS - 1);
    }
    let decimals = (precision.unsigned_abs() as usize).min(SIGNIFICANT_DIGITS);
    // Rust rounds a half to the even digit, and Director away from zero.
    let is_half = (number.abs() * 10_u64.pow(decimals as u32) as f64).fract() == 0.5;
    let magnitude = if is_half { number.abs().next_up() } else { number.abs() };
    let sign = if number < 0.0 { "-" } else { "" };
    let mut text = format!("{sign}{magnitude:.decimals$}");
    while precision < 0 && text.ends_with('0') && !text.ends_with(".0") {
        text.pop();
    }
    text
}

/// As a component of a vector or a transform, which turns to an exponent much sooner.
pub fn format_component(number: f64, precision: i32) -> String {
    const LEAST_WITH_EXPONENT: f64 = 1e4;
    match number.is_finite() && number.abs() >= LEAST_WITH_EXPONENT {
        true => format!("{number:.5e}"),
        false => format_float(number, precision),
    }
}
