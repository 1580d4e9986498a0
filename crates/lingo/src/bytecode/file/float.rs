//! The 80-bit floats of the 68000 Macintosh: a sign, 15 bits of exponent and a 64-bit mantissa.

const SIGN: u16 = 0x8000;
const INFINITE: u16 = 0x7FFF;
/// The exponent at which the mantissa, read as an integer, is the number itself.
const BIAS: i32 = 16383 + 63;

pub fn from_extended(head: u16, mantissa: u64) -> f64 {
    let magnitude = match head & !SIGN {
        INFINITE if mantissa << 1 == 0 => f64::INFINITY,
        INFINITE => f64::NAN,
        exponent => libm::scalbn(mantissa as f64, i32::from(exponent) - BIAS),
    };
    if head & SIGN == 0 { magnitude } else { -magnitude }
}

pub fn to_extended(number: f64) -> (u16, u64) {
    let sign = if number.is_sign_negative() { SIGN } else { 0 };
    if !number.is_finite() {
        return (sign | INFINITE, if number.is_nan() { u64::MAX } else { 0 });
    }
    if number == 0.0 {
        return (sign, 0);
    }
    let (fraction, exponent) = libm::frexp(number.abs());
    (sign | (exponent - 64 + BIAS) as u16, libm::scalbn(fraction, 64) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_sample_rates_in_aiff_headers() {
        assert_eq!(from_extended(0x400E, 0xAC44 << 48), 44100.0);
        assert_eq!(to_extended(22050.0), (0x400D, 0xAC44 << 48));
        assert_eq!(to_extended(-1.0), (0xBFFF, 1 << 63));
    }

    #[test]
    fn every_double_survives() {
        for number in [0.0, 0.1, -2.5e-310, f64::MAX, f64::NEG_INFINITY] {
            let (head, mantissa) = to_extended(number);
            assert_eq!(from_extended(head, mantissa), number);
        }
    }
}
