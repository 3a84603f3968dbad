//! The dice of English Boggle.

use search_core::Random;

search_core::named_enum! {
    /// A set of Boggle dice. The face `q` reads QU.
    #[derive(Default)]
    pub enum Dice as "dice" {
        /// The 16 dice of the later editions.
        #[default]
        New = "new",
        /// The 16 dice of the earlier editions, which give harder boards.
        Classic = "classic",
        /// The 25 dice of Big Boggle.
        Big = "big",
    }
}

impl Dice {
    /// The six letters of each die.
    pub fn faces(self) -> &'static [&'static str] {
        match self {
            Self::New => &[
                "aaeegn", "abbjoo", "achops", "affkps", "aoottw", "cimotu", "deilrx", "delrvy",
                "distty", "eeghnw", "eeinsu", "ehrtvw", "eiosst", "elrtty", "himnqu", "hlnnrz",
            ],
            Self::Classic => &[
                "aaciot", "abilty", "abjmoq", "acdemp", "acelrs", "adenvz", "ahmors", "biforx",
                "denosw", "dknotu", "eefhiy", "egintv", "egkluy", "ehinps", "elpstu", "gilruw",
            ],
            Self::Big => &[
                "aaafrs", "aaeeee", "aafirs", "adennn", "aeeeem", "aeegmu", "aegmnn", "afirsy",
                "bjkqxz", "ccnstw", "ceiilt", "ceilpt", "ceipst", "ddlnor", "dhhlor", "dhhnot",
                "dhlnor", "eiiitt", "emottt", "ensssu", "fiprsy", "gorrvw", "hiprry", "nootuw",
                "ooottu",
            ],
        }
    }
}

/// The numbers of `dice` in a random order in which the first ones can show `letters`, if there is
/// such an order.
pub(crate) fn deal(dice: &[&str], letters: &[char], random: &mut Random) -> Option<Vec<usize>> {
    let mut order: Vec<usize> = (0..dice.len()).collect();
    random.shuffle(&mut order);
    let faces: Vec<&str> = order.iter().map(|&die| dice[die]).collect();
    let mut shows = vec![None; dice.len()];
    for place in 0..letters.len() {
        seat(place, letters, &faces, &mut shows, &mut vec![false; dice.len()])?;
    }
    // Shuffling again keeps the dice that were passed over from gathering at the front.
    let mut dealt: Vec<_> = shows.into_iter().zip(order).collect();
    random.shuffle(&mut dealt);
    dealt.sort_by_key(|&(place, _)| place.unwrap_or(usize::MAX));
    Some(dealt.into_iter().map(|(_, die)| die).collect())
}

/// Finds a die for the letter at `place`, moving other letters to other dice if need be: an
/// augmenting path of a bipartite matching.
fn seat(
    place: usize,
    letters: &[char],
    faces: &[&str],
    shows: &mut [Option<usize>],
    is_tried: &mut [bool],
) -> Option<()> {
    let die = (0..faces.len()).find(|&die| {
        faces[die].contains(letters[place])
            && !std::mem::replace(&mut is_tried[die], true)
            && shows[die].is_none_or(|other| seat(other, letters, faces, shows, is_tried).is_some())
    })?;
    shows[die] = Some(place);
    Some(())
}
