//! Input as people give it: in any encoding, with titles and comments, damaged, or too large.

mod damage;
mod limits;
mod readers;
mod stored;
mod traits;
mod variants;

use anyhow::Result;
use search_core::Random;

use damage::mutate;
use readers::readers;

/// What the reader of this name makes of a file.
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<String> {
    let reader = readers().into_iter().find(|reader| reader.name == name).unwrap();
    reader.read(bytes.as_ref())
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, words: &str) {
    let message = format!("{:#}", read(name, bytes).unwrap_err());
    assert!(message.contains(words), "{name}: {message}");
}

#[test]
fn a_damaged_sample_is_refused_or_read_as_something_sound() {
    for (number, reader) in (0..).zip(readers()) {
        let (mut random, mut accepted) = (Random::new(1, number), 0);
        let trials = 400;
        for sample in reader.samples.iter().cycle().take(trials) {
            let mut bytes = sample.clone();
            (0..=random.below(3)).for_each(|_| mutate(&mut bytes, &mut random));
            let read = std::panic::catch_unwind(|| reader.read(&bytes).is_ok());
            let input = bytes.escape_ascii();
            accepted += usize::from(read.unwrap_or_else(|_| panic!("{}: {input}", reader.name)));
        }
        assert!(0 < accepted && accepted < trials, "{} accepted {accepted}", reader.name);
    }
}
