use super::code::BadCode;
use super::noise::Noise;
use super::*;
use crate::terrain::{Realm, Terrain};

impl Landscape {
    /// A landscape with every slider at a random place in its range.
    pub fn arbitrary(number: u32) -> Self {
        let mut dice = Noise::new(number);
        let mut up_to = |most: u32| ((dice.roll() + 1.0) * 0.5 * (most + 1) as f32) as u32;
        let [land, islands, relief, roughness, erosion] =
            [10, 12, 10, 10, 10].map(|n| up_to(n) as u8);
        let (seed, caves) = (up_to(*Self::SEEDS.end()), up_to(6).saturating_sub(3) as u8);
        Self { seed, land, islands, relief, roughness, erosion, caves }.clamped()
    }
}

fn metres(landscape: Landscape) -> Vec<f32> {
    let terrain = Terrain::try_from(landscape.generate()).unwrap();
    (0..SIDE * SIDE).map(|n| terrain.heights().get(n % SIDE, n / SIDE)).collect()
}

fn seeds(count: u32) -> impl Iterator<Item = Landscape> {
    (1..=count).map(|seed| Landscape { seed, ..Default::default() })
}

/// Counts the islands of over a hectare.
fn count_islands(mut heights: Vec<f32>) -> usize {
    let mut sink = |start: usize| {
        let (mut flood, mut samples) = (vec![start], 0);
        while let Some(n) = flood.pop() {
            if std::mem::take(&mut heights[n]) > 0.0 {
                samples += 1;
                flood.extend([n - 1, n + 1, n - SIDE, n + SIDE]);
            }
        }
        samples
    };
    (0..SIDE * SIDE).filter(|&n| sink(n) > 45).count()
}

#[test]
fn a_code_gives_the_same_map_for_ever() {
    for (code, hash) in [
        ("1000-0265-655W", 0x74840901f9749f06),
        ("1000-01A1-A55Y", 0x9bb8e629777d73aa),
        ("1000-0165-6A5V", 0x94776bd0fd2716fa),
    ] {
        let map = code.parse::<Landscape>().unwrap().generate();
        let bytes: Vec<u8> = map.samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        assert_eq!(xxhash_rust::xxh3::xxh3_64(&bytes), hash, "{code}: change the version instead");
    }
}

#[test]
fn a_code_is_read_back_whatever_its_case_and_spacing() {
    for landscape in (0..200).map(Landscape::arbitrary) {
        let code = landscape.to_string();
        let sloppy = format!(" {}\n", code.to_lowercase().replace('-', " "));
        assert_eq!(code.parse(), Ok(landscape));
        assert_eq!(sloppy.replace('0', "O").replace('1', "l").parse(), Ok(landscape));
    }
}

#[test]
fn no_slip_of_one_character_or_swap_of_two_gives_another_map() {
    for landscape in (0..20).map(Landscape::arbitrary) {
        let code: Vec<char> = landscape.to_string().replace('-', "").chars().collect();
        let is_caught = |slip: Vec<char>| {
            String::from_iter(slip).parse().ok().is_none_or(|read: Landscape| read == landscape)
        };
        for at in 0..code.len() {
            for wrong in ('0'..='9').chain('A'..='Z') {
                assert!(is_caught([&code[..at], &[wrong], &code[at + 1..]].concat()));
            }
            for other in 0..at {
                let mut swapped = code.clone();
                swapped.swap(at, other);
                assert!(is_caught(swapped));
            }
        }
    }
}

#[test]
fn a_bad_code_says_what_is_wrong_with_it() {
    let fault = |code: &str| code.parse::<Landscape>().unwrap_err();
    assert_eq!(fault(""), BadCode::Length(0));
    assert_eq!(fault("1000-0165-655"), BadCode::Length(11));
    assert_eq!(fault("1000-é"), BadCode::Character('é'));
    let with_any_check =
        |start: &str| ('0'..='Z').map(|end| fault(&format!("{start}{end}"))).collect();
    let [newer, flooded]: [Vec<_>; 2] = ["3000-0165-655", "1000-0105-655"].map(with_any_check);
    assert!(newer.contains(&BadCode::Version) && !flooded.contains(&BadCode::Version));
}

#[test]
fn every_map_has_its_share_of_land_inside_a_rim_of_sea_floor() {
    let beyond = Landscape {
        seed: u32::MAX,
        land: 255,
        islands: 0,
        relief: 255,
        roughness: 255,
        erosion: 255,
        caves: 255,
    };
    for landscape in (0..16).map(Landscape::arbitrary).chain([beyond]) {
        let heights = metres(landscape);
        let percent = heights.iter().filter(|&&m| m > 0.0).count() as f32 / 400.0;
        let asked = f32::from(landscape.clamped().land * Landscape::LAND_STEP_PERCENT);
        assert!((percent - asked).abs() < 0.5, "{landscape}: {percent}");
        let rim = (0..SIDE).flat_map(|n| [n, n * SIDE, n * SIDE + SIDE - 1, SIDE * SIDE - 1 - n]);
        assert!(rim.into_iter().all(|n| heights[n] == SCALE.low_m), "{landscape}");
    }
}

#[test]
fn there_are_about_as_many_islands_as_were_asked_for() {
    for (landscape, islands) in seeds(8).zip([1, 2, 3, 4, 6, 8, 10, 12]) {
        let found = count_islands(metres(Landscape { islands, ..landscape }));
        assert!(
            found.abs_diff(islands.into()) <= usize::from(islands / 4),
            "{found} for {islands}"
        );
    }
}

#[test]
fn relief_raises_the_hills_and_roughness_lengthens_the_coast() {
    let summit = |landscape| metres(landscape).into_iter().fold(0.0, f32::max);
    let coast =
        |landscape| metres(landscape).windows(2).filter(|two| two[0] * two[1] < 0.0).count();
    for landscape in seeds(3) {
        let [low, middle, high] =
            [0, 5, 10].map(|relief| summit(Landscape { relief, ..landscape }));
        assert!(low < 30.0 && middle > low + 40.0 && high > middle + 40.0, "{low} {middle} {high}");
        let [smooth, ragged] = [0, 10].map(|roughness| coast(Landscape { roughness, ..landscape }));
        assert!(ragged * 10 > smooth * 11, "{smooth} {ragged}");
    }
}

#[test]
fn rain_cuts_valleys_but_moves_no_coast() {
    for landscape in seeds(3) {
        let [dry, wet] = [0, 10].map(|erosion| metres(Landscape { erosion, ..landscape }));
        assert!(dry.iter().zip(&wet).all(|(&dry, &wet)| (dry > 0.0) == (wet > 0.0)));
        let is_valley = |three: &&[f32]| three[1] > 0.0 && three[0].min(three[2]) > three[1] + 2.0;
        let [before, after] =
            [dry, wet].map(|heights| heights.windows(3).filter(is_valley).count());
        assert!(after > before * 2 + 50, "{before} {after}");
    }
}

#[test]
fn the_usual_sliders_leave_tanks_half_a_square_kilometre_in_one_piece() {
    for landscape in seeds(8) {
        let terrain = Terrain::try_from(landscape.generate()).unwrap();
        let places = terrain.main_region(Realm::Land, f32::MAX).len();
        assert!(places * 17 * 17 > 500_000, "{landscape}: {places}");
    }
}
