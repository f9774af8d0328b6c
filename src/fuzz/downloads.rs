//! Binary files from elsewhere: a GeoTIFF, a sound and a shared mission, changed inside its frame.

use super::Case;
use super::mutate::corrupt_bytes;
use crate::cli::check;

/// The header holds the magic word and the version.
const HEADER_BYTES: usize = 12;

pub fn case(case: &mut Case) {
    let name =
        *case.one_of(&["inputs/tiled-lzw.tif", "inputs/sine.ogg", "released/mission-1.odmission"]);
    let mut bytes = std::fs::read(format!("tests/{name}")).unwrap();
    if name.ends_with("odmission") {
        let mut contents = zstd::decode_all(&bytes[HEADER_BYTES..]).unwrap();
        corrupt_bytes(&mut contents, case);
        bytes.splice(HEADER_BYTES.., zstd::bulk::compress(&contents, 1).unwrap());
    } else if !case.one_in(8) {
        corrupt_bytes(&mut bytes, case);
    }
    let path = case.write(name.split('/').next_back().unwrap(), bytes);
    case.read(&path, check(&path));
}
