//! The conversions of `.sprintf`, such as `%04X`.

use crate::limits;

pub(super) struct Conversion<'a> {
    flags: &'a [u8],
    width: usize,
    precision: Option<usize>,
    pub(super) letter: u8,
}

impl<'a> Conversion<'a> {
    /// Takes one from the front of `format`, which starts after the `%`.
    pub(super) fn take(format: &mut &'a [u8]) -> Option<Self> {
        let flags = take_while(format, |byte| b"-+ #0".contains(byte));
        let width = take_number(format);
        let precision = format.strip_prefix(b".").map(|rest| {
            *format = rest;
            take_number(format)
        });
        let letter = *format
            .split_off_first()
            .filter(|letter| b"diouxXsc".contains(letter))?;
        Some(Self {
            flags,
            width,
            precision,
            letter,
        })
    }

    /// ca65 pads a string on the other side from C.
    pub(super) fn text(&self, text: &[u8]) -> Vec<u8> {
        let length = self.precision.unwrap_or(usize::MAX);
        self.padded(&text[..length.min(text.len())], !self.has(b'-'))
    }

    /// Unlike C's, it signs `%x`, and any other if asked, and writes `0x` before 0.
    pub(super) fn number(&self, value: i64) -> Vec<u8> {
        let is_negative = value < 0 && matches!(self.letter, b'd' | b'i' | b'x');
        let sign = match is_negative {
            true => "-",
            false if self.has(b'+') => "+",
            false if self.has(b' ') => " ",
            false => "",
        };
        let (radix, digits) = match self.letter {
            b'o' => ("", format!("{value:o}")),
            b'x' => ("0x", format!("{:x}", value.unsigned_abs())),
            b'X' => ("0X", format!("{value:X}")),
            b'u' => ("", value.cast_unsigned().to_string()),
            _ => ("", value.unsigned_abs().to_string()),
        };
        let prefix = [sign, if self.has(b'#') { radix } else { "" }].concat();
        let digits = digits.trim_start_matches('0');
        let mut count = self.precision.unwrap_or(1);
        if self.has(b'0') && !self.has(b'-') && self.precision.is_none() {
            count = count.max(self.width.saturating_sub(prefix.len()));
        }
        if self.letter == b'o' && self.has(b'#') {
            count = count.max(digits.len() + 1);
        }
        self.padded(
            format!("{prefix}{digits:0>count$}").as_bytes(),
            self.has(b'-'),
        )
    }

    fn padded(&self, text: &[u8], is_on_the_left: bool) -> Vec<u8> {
        let blanks = &vec![b' '; self.width.saturating_sub(text.len())][..];
        if is_on_the_left {
            [text, blanks]
        } else {
            [blanks, text]
        }
        .concat()
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }
}

pub(super) fn take_while<'a>(text: &mut &'a [u8], wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|byte| wanted(byte)).count());
    *text = rest;
    taken
}

/// Stops growing once the string that it pads would be refused.
fn take_number(text: &mut &[u8]) -> usize {
    let digits = take_while(text, u8::is_ascii_digit).iter();
    digits.fold(0, |number, digit| {
        (number * 10 + usize::from(digit - b'0')).min(limits::STRING_BYTES + 1)
    })
}
