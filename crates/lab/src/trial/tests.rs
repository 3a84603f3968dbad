//! No shipped algorithm panics or errs, so a game that does both is made up here.

use anyhow::{Result, ensure};
use search_core::{Outcome, Report, Stats, Trace};
use workbench::subject::Setting;
use workbench::task::{Run, Task};

use super::*;
use crate::plan::Plan;

/// Halves a number. `rounding` is wrong on odd ones, `careful` refuses them, and `brittle` panics.
#[derive(Clone)]
struct Halve;

search_core::named_enum! {
    #[derive(Default)]
    enum Way as "algorithm" {
        #[default]
        Rounding = "rounding",
        Careful = "careful",
        Brittle = "brittle",
    }
}

impl Task for Halve {
    const GAME: &'static str = "numbers";
    const QUESTION: &'static str = "halve";
    const ALGORITHMS: &'static [Way] = Way::ALL;

    type Algorithm = Way;
    type Instance = usize;
    type Entry = usize;
    type Answer = usize;

    fn read(number: usize) -> Result<(String, usize)> {
        Ok((number.to_string(), number))
    }

    fn run(
        &self,
        &number: &usize,
        way: Way,
        _: &Limits,
        _: Option<&mut Trace>,
    ) -> Result<Run<usize>> {
        assert!(way != Way::Brittle || number % 2 == 0, "{number} broke it");
        ensure!(way != Way::Careful || number % 2 == 0, "{number} is odd");
        Ok(Run::new(Report::new(Outcome::proven(number / 2), Stats::default()), Option::unwrap))
    }

    fn check(&self, number: &usize, half: &usize) -> Result<()> {
        ensure!(half * 2 == *number, "{half} is not half");
        Ok(())
    }

    fn fields(&self, _: &usize, half: &usize) -> impl serde::Serialize {
        half
    }

    fn measures(&self, _: &usize, _: &usize) -> Measures {
        Measures::new()
    }
}

impl Subject for Halve {
    const SIZE: &'static str = "units";
    const SETTINGS: &'static [Setting<Self>] = &[];

    type Options = ();

    fn with_dictionary(_: &'static Dictionary) -> Self {
        Self
    }

    fn generator(&self, (): &(), _: &Path) -> Result<impl Fn(usize, u64) -> Result<usize>> {
        Ok(|size, _| Ok(size))
    }

    fn read_file(_: &Path, (): &(), _: &Path) -> Result<Named<Self>> {
        Ok(Vec::new())
    }

    fn size(number: &usize) -> usize {
        *number
    }

    fn identity(number: &usize) -> String {
        number.to_string()
    }
}

#[test]
fn a_wrong_answer_a_refusal_and_a_panic_are_rows_and_the_rest_go_on() {
    let common = Common {
        folder: Path::new(""),
        dictionary: Dictionary::english(),
        dictionary_digest: String::new(),
        seed: 0,
        limits: Budget::default(),
        repeats: 1,
        threads: vec![1],
    };
    let comparison = workbench::files::parse_ron(Path::new("test"), "(instances: [3, 4])").unwrap();
    let plan = Plan::of(vec![Trial::new::<Halve>(comparison, &common).unwrap()]);
    let (jobs, rows): (Vec<_>, _) = (plan.jobs().collect(), std::sync::Mutex::new(Vec::new()));
    let keep = |_, row| {
        rows.lock().unwrap().push(row);
        Ok(())
    };
    crate::run::spread(&plan, &jobs, 1, &Cancel::new(), keep).unwrap();

    let rows = rows.into_inner().unwrap();
    let endings: Vec<_> = rows.iter().map(|row| (row.status, row.error.as_deref())).collect();
    let failures = [
        (Ending::Wrong, Some("1 is not half")),
        (Ending::Invalid, Some("3 is odd")),
        (Ending::Panicked, Some("3 broke it")),
    ];
    assert_eq!(endings, [failures, [(Ending::Solved, None); 3]].concat());
}
