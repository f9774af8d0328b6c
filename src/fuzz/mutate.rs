//! Changes the values inside a document. It uses MessagePack's values, which can hold TOML and JSON too.
//!
//! A change picks a path, such as `/units/*/name`, before it picks a place, so that a field which
//! comes once is tried as often as one which comes in every tick.

use std::collections::BTreeMap;
use std::mem::discriminant;

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rmpv::Value;

use super::Case;
use crate::sim::Tick;

const MOST_EXAMPLES: usize = 48;
/// These are the ends of each type, and of what the checks allow.
#[rustfmt::skip]
const EDGE_INTEGERS: [i64; 22] = [
    0, 0, 1, -1, 2, 127, -128, 254, 255, 256, 2000, 4097, 32_767, -32_768, 65_535,
    Tick::LAST.0 as i64, i32::MAX as i64, i32::MIN as i64, u32::MAX as i64, u32::MAX as i64 - 1,
    i64::MAX, i64::MIN,
];
#[rustfmt::skip]
const EDGE_FLOATS: [f64; 30] = [
    0.0, 0.0, 1e-44, 1e-30, 1e-6, 0.01, 0.017, 0.1, 0.5, 1.0, 2.0, 10.0, 18.0, 20.0, 60.0, 120.0,
    180.0, 200.0, 720.0, 3600.0, 5000.0, 10_000.0, 25_000.0, 60_000.0, 250_000.0, 1e12, 3.4e38,
    1e300, f64::INFINITY, f64::NAN,
];
const EDGE_STRINGS: [&str; 9] =
    ["", " ", "0", "ß", "İ\u{301}", "{", "{}}{é", "\0\n", "\u{1f681}<b>"];

/// For each path in some documents, the different values that they have there.
#[derive(Default)]
pub struct Dictionary(BTreeMap<String, Vec<Value>>);

impl Dictionary {
    pub fn of<'a>(documents: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut dictionary = Self::default();
        for document in documents {
            dictionary.collect(document, String::new());
        }
        dictionary
    }

    fn collect(&mut self, value: &Value, path: String) {
        match value {
            Value::Map(fields) => {
                for (key, field) in fields {
                    self.collect(field, format!("{path}/{key}"));
                }
            }
            Value::Array(items) => {
                for item in items.iter().step_by(items.len() / MOST_EXAMPLES + 1) {
                    self.collect(item, format!("{path}/*"));
                }
            }
            _ => {}
        }
        let examples = self.0.entry(path).or_default();
        if examples.len() < MOST_EXAMPLES && !examples.contains(value) {
            examples.push(value.clone());
        }
    }

    /// Makes a few changes, each at one place or at all the places of a path.
    pub fn mutate(&self, document: &mut Value, case: &mut Case) {
        for _ in 0..*case.one_of(&[1, 1, 2, 2, 3, 5]) {
            let (path, examples) = self.path_in(document, case);
            let old = find(document, path).choose(&mut case.rng).map(|it| (**it).clone()).unwrap();
            let example = case.one_of(examples);
            let new = match case.rng.random_range(0..8) {
                0 => example.clone(),
                1 => self.other_value_like(document, &old, case),
                _ => changed(old, example, case),
            };
            let mut places = find(document, path);
            if new.as_array().is_some_and(|items| items.len() > 100) || !case.one_in(3) {
                places = vec![places.swap_remove(case.rng.random_range(0..places.len()))];
            }
            case.log(format_args!("{} of {path} = {new}", places.len()));
            for place in places {
                *place = new.clone();
            }
        }
    }

    /// Picks a path that the document has, and returns it with its examples.
    fn path_in(&self, document: &mut Value, case: &mut Case) -> (&str, &[Value]) {
        loop {
            let (path, examples) = self.0.iter().choose(&mut case.rng).unwrap();
            if !find(document, path).is_empty() {
                return (path, examples);
            }
        }
    }

    /// A value of the same type from the same document, such as another's id or name.
    fn other_value_like(&self, document: &mut Value, like: &Value, case: &mut Case) -> Value {
        let other = |_| {
            let (path, _) = self.path_in(document, case);
            let places = find(document, path);
            let other = places.choose(&mut case.rng)?;
            (discriminant(&**other) == discriminant(like)).then(|| (**other).clone())
        };
        (0..20).find_map(other).unwrap_or(Value::Nil)
    }
}

/// Every place in a document that a path matches.
fn find<'a>(document: &'a mut Value, path: &str) -> Vec<&'a mut Value> {
    let mut places = vec![document];
    for step in path.split('/').skip(1) {
        places = places.into_iter().flat_map(|place| children(place, step)).collect();
    }
    places
}

/// `step` is `*` for every item of an array, or a field's name in quotes.
fn children<'a>(parent: &'a mut Value, step: &str) -> Vec<&'a mut Value> {
    match parent {
        Value::Array(items) if step == "*" => items.iter_mut().collect(),
        Value::Map(fields) => {
            let name = step.trim_matches('"');
            let named = fields.iter_mut().filter(|(key, _)| key.as_str() == Some(name));
            named.map(|(_, value)| value).collect()
        }
        _ => Vec::new(),
    }
}

/// `example` is what some document has at the same path.
fn changed(old: Value, example: &Value, case: &mut Case) -> Value {
    match old {
        Value::Nil if !example.is_nil() => changed(example.clone(), example, case),
        Value::Nil => (*case.one_of(&EDGE_INTEGERS)).into(),
        Value::Boolean(truth) => (!truth).into(),
        Value::Integer(whole) => match (case.rng.random_range(0..8), whole.as_i64().unwrap_or(0)) {
            (0, _) => real(case).into(),
            (1, _) => case.rng.random_range(0..40).into(),
            (2, whole) => whole.saturating_add(*case.one_of(&[-60, -1, 1, 60])).into(),
            (3, whole) => whole.saturating_mul(*case.one_of(&[-1, 2, 10])).into(),
            _ => (*case.one_of(&EDGE_INTEGERS)).into(),
        },
        Value::F32(_) | Value::F64(_) if case.one_in(4) => {
            (old.as_f64().unwrap() * case.one_of(&[-1.0, 0.01, 0.5, 2.0, 100.0])).into()
        }
        Value::F32(_) | Value::F64(_) => real(case).into(),
        Value::String(_) if case.one_in(2) => example.clone(),
        Value::String(_) => {
            case.one_of(&EDGE_STRINGS).repeat(*case.one_of(&[1, 1, 30, 999])).into()
        }
        Value::Array(items) => {
            Value::Array(rearranged(items, example.as_array().map_or(&[], |it| it), case))
        }
        Value::Map(mut fields) => {
            let others = example.as_map().into_iter().flatten();
            let lacking = others.filter(|other| fields.iter().all(|field| field.0 != other.0));
            match lacking.choose(&mut case.rng) {
                Some(field) => fields.push(field.clone()),
                None if fields.is_empty() => {}
                None => {
                    fields.remove(case.rng.random_range(0..fields.len()));
                }
            }
            Value::Map(fields)
        }
        other => other,
    }
}

fn real(case: &mut Case) -> f64 {
    case.one_of(&EDGE_FLOATS) * case.one_of(&[1.0, 1.0, 1.0, -1.0])
}

fn rearranged(mut items: Vec<Value>, others: &[Value], case: &mut Case) -> Vec<Value> {
    let Some(at) = (0..items.len()).choose(&mut case.rng) else { return others.to_vec() };
    match case.rng.random_range(0..8) {
        0 => items.clear(),
        1 => items.truncate(at),
        2 => {
            items.remove(at);
        }
        3 => items.insert(at, items[at].clone()),
        4 => items.shuffle(&mut case.rng),
        5 => items.extend(others.choose(&mut case.rng).cloned()),
        6 if items[at].is_number() => items = vec![real(case).into(); items.len()],
        _ => items.resize(items.len() + case.one_of(&[2, 7, 250]), items[at].clone()),
    }
    items
}

/// Now and then does damage that no change of a value could. Half of it is near the start, where headers are.
pub fn corrupt_bytes(bytes: &mut Vec<u8>, case: &mut Case) {
    while !bytes.is_empty() && case.one_in(8) {
        let reach = bytes.len().min(*case.one_of(&[48, usize::MAX]));
        let at = case.rng.random_range(0..reach);
        match case.rng.random_range(0..5) {
            0 => bytes.truncate(at),
            1 => {
                bytes.remove(at);
            }
            2 => bytes[at] ^= 1 << case.rng.random_range(0..8),
            _ => bytes[at] = *case.one_of(b"\0\x01\x10\xc6\xdb\xdd\xdf\xff\n\r\"[{,-9"),
        }
        case.log(format_args!("corrupted at byte {at}"));
    }
}

/// TOML files from which to make mutants.
pub struct TomlCorpus {
    documents: Vec<Value>,
    dictionary: Dictionary,
}

impl TomlCorpus {
    pub fn read(paths: &[std::path::PathBuf]) -> Self {
        let parse = |path| toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        let documents: Vec<Value> = paths.iter().map(parse).collect();
        Self { dictionary: Dictionary::of(&documents), documents }
    }

    pub fn mutant(&self, case: &mut Case) -> Vec<u8> {
        let mut document = case.one_of(&self.documents).clone();
        case.log(&document);
        self.dictionary.mutate(&mut document, case);
        let mut bytes = toml::to_string(&document).unwrap_or_default().into_bytes();
        corrupt_bytes(&mut bytes, case);
        bytes
    }
}
