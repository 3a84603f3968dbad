//! A board without its letters, which is all that decides what a set of tiles does.

use crate::Player;
use crate::cell::{ALL_CELLS, around};

/// Who owns which cells, and which cells show a letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) territories: [u64; 2],
    pub(crate) capitals: u64,
    pub(crate) lettered: u64,
}

/// The cells that change hands when some tiles are played.
#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub(crate) gained: u64,
    pub(crate) razed: u64,
    pub(crate) takes_capital: bool,
    pub(crate) wins: bool,
}

impl Shape {
    #[inline]
    pub(crate) fn territory(&self, player: Player) -> u64 {
        self.territories[player as usize]
    }

    /// The cell of the player's capital, or no cell.
    #[inline]
    pub(crate) fn capital(&self, player: Player) -> u64 {
        self.capitals & self.territory(player)
    }

    #[inline]
    pub(crate) fn blanks(&self) -> u64 {
        ALL_CELLS & !(self.lettered | self.territories[0] | self.territories[1])
    }

    pub(crate) fn loser(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.territory(player) == 0)
    }

    /// What playing the tiles `used` does. Using more tiles never does less.
    #[inline]
    pub(crate) fn effect(&self, player: Player, used: u64) -> Effect {
        let mut gained = around(self.territory(player)) & used;
        let mut touched = around(gained);
        while touched & used & !gained != 0 {
            gained |= touched & used;
            touched = around(gained);
        }
        self.gaining(player, gained)
    }

    /// The effect of tiles that are known to connect.
    #[inline]
    pub(crate) fn gaining(&self, player: Player, gained: u64) -> Effect {
        let enemy = self.territory(player.opponent());
        let razed = around(gained) & enemy;
        Effect { gained, razed, takes_capital: razed & self.capitals != 0, wins: razed == enemy }
    }

    /// The shape after a move, before any new capital is named.
    #[inline]
    pub(crate) fn after(&self, player: Player, Effect { gained, razed, .. }: Effect) -> Self {
        let mut territories = self.territories;
        territories[player as usize] |= gained;
        territories[player.opponent() as usize] &= !razed;
        let lettered = self.lettered & !gained | razed | around(gained) & self.blanks();
        Self { territories, capitals: self.capitals & !razed, lettered }
    }

    /// The cells that get a new letter when `used` is played: the razed tiles, the blanks beside
    /// the gained ones, and the used tiles that did not connect.
    #[inline]
    pub(crate) fn refreshed(&self, used: u64, Effect { gained, razed, .. }: Effect) -> u64 {
        razed | around(gained) & self.blanks() | used & !gained
    }

    /// The fewest letter tiles that lead from the enemy to the player's capital, if any do.
    #[inline]
    pub(crate) fn path_to_capital(&self, player: Player) -> Option<usize> {
        let sources = around(self.territory(player.opponent()));
        let mut reached = around(self.capital(player)) & self.lettered;
        let mut length = 1;
        while reached & sources == 0 {
            let wider = reached | around(reached) & self.lettered;
            if wider == reached {
                return None;
            }
            (reached, length) = (wider, length + 1);
        }
        Some(length)
    }
}

impl Effect {
    /// Who moves next: the mover again, if the capital fell.
    #[inline]
    pub(crate) fn next(self, mover: Player) -> Player {
        if self.takes_capital { mover } else { mover.opponent() }
    }
}
