use super::*;

fn released() -> Doctrine {
    read("tests/released/doctrine-1.toml".as_ref()).unwrap()
}

fn read_text(text: &str) -> Result<Doctrine, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, text).unwrap();
    read(&path).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_first_released_format_opens() {
    let said = |it: &Example| format!("{}: {}", it.audience.name(), it.sentence());
    let said: Vec<_> = released().examples.iter().map(said).collect();
    assert!(said[0].contains("420 m from flak, flies 110 m up, moves at 60% speed and saves"));
    assert_eq!(said[1], "The whole team: keeps 200 m from flak");
    assert!(said[2].starts_with("Osprey: follows at 90 m, falls back, picks its own target and"));
    assert!(said[2].ends_with("holds its fire when carrying and under fire"));
}

#[test]
fn an_export_holds_exactly_what_outlasts_a_battle_and_replaces_no_file() {
    let (folder, mut lasting) = (tempfile::tempdir().unwrap(), released());
    lasting.examples[0].context.damage = 0.3;
    lasting.examples[2].audience.pupil = "../\"Ōsprey\"\n[[examples]]".into();
    let mut doctrine = lasting.clone();
    let audience = Audience::new(Scope::Battle, "");
    doctrine.examples.push(Example { audience, ..lasting.examples[1].clone() });
    let paths =
        [doctrine, Doctrine::default()].map(|it| export(folder.path(), "mine", &it).unwrap());
    assert_eq!(paths.each_ref().map(|it| read(it).unwrap()), [lasting, Doctrine::default()]);
    assert!(std::fs::read_to_string(&paths[0]).unwrap().contains("damage = 0.3,"));
}

#[test]
fn letter_case_and_the_layout_of_tables_do_not_matter() {
    let text = "\u{feff}Version = 1\r\n[[Examples]]\r\nSource = 'Drill'\r\nwhen.Against = 'FLAK'\r\n\
                [Examples.wants]\r\nRange-M = 200";
    assert_eq!(read_text(text).unwrap().examples, released().examples[1..2]);
}

#[test]
fn a_fault_is_named_with_its_file_and_its_place() {
    let one = |example: &str| format!("version = 1\n[[examples]]\n{example}");
    for (text, cause) in [
        (one("wants = { rnage_m = 300 }"), "line 3"),
        (one("wants = { range_m = 5000 }"), "example 1: range is 5000"),
        (one("wants = { speed = nan }"), "example 1: speed is NaN"),
        (one("wants = {}"), "example 1: it asks for nothing"),
        (one("when.damage = 50\nwants.fire = false"), "damage is from 0 to 1"),
        (one("when.against = 'moon'\nwants.fire = false"), "`flak`"),
        (
            one("wants.fire = false\n[[examples]]\n".repeat(1000).as_str()) + "wants.fire = true",
            "1000",
        ),
        ("version = 2\nweights = 3".into(), "a later Overdub"),
        ("version = 1\ndifficulty = 'easy'".into(), "unknown field `difficulty`"),
    ] {
        let error = read_text(&text).unwrap_err();
        assert!(error.contains("mine.toml") && error.contains(cause), "{error}");
    }
}

#[test]
fn amending_leaves_what_only_the_file_knows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("doctrine.toml");
    let all = released().examples;
    let some =
        |places: &[usize]| Doctrine { examples: places.iter().map(|&n| all[n].clone()).collect() };
    amend(&path, &some(&[]), &some(&[0, 1, 1])).unwrap();
    amend(&path, &some(&[0]), &some(&[2])).unwrap();
    assert_eq!(read(&path).unwrap(), some(&[1, 1, 2]));
    assert_eq!(amend(&path, &some(&[0, 1, 1]), &some(&[0, 1, 2])).unwrap(), some(&[1, 2]));
}
