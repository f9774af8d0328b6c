//! A landscape as twelve characters: the version, five of seed, one for each slider, and a check.
//! A map with caves has version 2, and one more character for them.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use super::Landscape;

const VERSION: u8 = 2;
const LENGTH: usize = 12;
/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCode {
    #[error("a code has no {0:?} in it")]
    Character(char),
    #[error("a code has {LENGTH} or 13 characters, not {0}")]
    Length(usize),
    #[error("a character of this code is wrong")]
    Mistyped,
    #[error("this code is from a newer Overdub")]
    Version,
}

/// A checksum that treats the digits as a polynomial over GF(32), so that any one wrong character
/// or swap of two changes it. The checksum of a valid code is zero.
fn check(digits: &[u8]) -> u8 {
    let doubled = |sum: u8| if sum < 16 { sum << 1 } else { (sum << 1) ^ 0b10_0101 };
    digits.iter().fold(0, |sum, digit| doubled(sum) ^ digit)
}

fn digit(character: char) -> Result<u8, BadCode> {
    let meant = match character.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    ALPHABET.find(meant).map(|digit| digit as u8).ok_or(BadCode::Character(character))
}

impl Display for Landscape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, land, islands, relief, roughness, erosion, caves } = self.clamped();
        let [a, b, c, d, e] = [20, 15, 10, 5, 0].map(|shift| (seed >> shift) as u8 % 32);
        let version = if caves > 0 { VERSION } else { 1 };
        let mut digits = vec![version, a, b, c, d, e, land, islands, relief, roughness, erosion];
        digits.extend((caves > 0).then_some(caves));
        digits.push(check(&[&digits[..], &[0]].concat()));
        for (n, digit) in digits.into_iter().enumerate() {
            if n == 4 || n == 8 {
                out.write_char('-')?;
            }
            out.write_char(ALPHABET.as_bytes()[usize::from(digit)].into())?;
        }
        Ok(())
    }
}

impl FromStr for Landscape {
    type Err = BadCode;

    fn from_str(code: &str) -> Result<Self, BadCode> {
        let characters = code.chars().filter(|&c| !c.is_whitespace() && c != '-');
        let digits = characters.map(digit).collect::<Result<Vec<_>, _>>()?;
        let (&[version, ref seed @ .., land, islands, relief, roughness, erosion], caves) =
            match digits.split_first_chunk::<{ LENGTH - 1 }>() {
                Some((first, [_])) => (first, 0),
                Some((first, &[caves, _])) => (first, caves),
                _ => return Err(BadCode::Length(digits.len())),
            };
        let seed = seed.iter().fold(0, |seed, &digit| seed * 32 + u32::from(digit));
        let landscape = Self { seed, land, islands, relief, roughness, erosion, caves };
        let fits = (version, digits.len(), caves > 0);
        match () {
            () if check(&digits) != 0 => Err(BadCode::Mistyped),
            () if version > VERSION => Err(BadCode::Version),
            () if ![(1, LENGTH, false), (2, LENGTH + 1, true)].contains(&fits) => {
                Err(BadCode::Mistyped)
            }
            () if landscape != landscape.clamped() => Err(BadCode::Mistyped),
            () => Ok(landscape),
        }
    }
}
